// Finds modules and learns their tests.
#pragma once

#include <string>
#include <vector>

#include <ocltst/protocol/messages.hpp>
#include <ocltst/results/records.hpp>

#include "list_file.hpp"

namespace ocltst::runner {

struct Module {
  Entry asked_as;
  protocol::ModuleFile file;
  protocol::Listing listing;
};

struct Catalogue {
  std::vector<Module> modules;
  // Modules that crashed or hung while they were loaded or listed.
  std::vector<results::Problem> problems;
  std::vector<std::string> warnings;
};

// Lists `wanted`, or every installed module if that is empty. Throws if one is missing or no module.
Catalogue list_modules(const std::vector<Entry>& wanted, const results::RunOptions& options);

// In lower case.
std::vector<std::string> installed_module_names();

}  // namespace ocltst::runner
