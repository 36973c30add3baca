#pragma once

#include <string>
#include <vector>

#include "list_file.hpp"
#include "modules.hpp"

namespace ocltst::runner {

struct Subtest {
  const Module* module = nullptr;
  uint32_t test_index = 0;
  uint32_t number = 0;

  const protocol::TestInfo& test() const { return module->listing.tests[test_index]; }
  std::string id() const {
    return protocol::subtest_id(module->file.name, test().name, test().label_of(number));
  }
};

struct Wishes {
  std::vector<Entry> select;
  std::vector<Entry> avoid;
  std::vector<std::string> tags;  // As typed after --tags: "A,-B".
  bool named_modules = true;      // Without -m, tests tagged perf must be asked for.
};

struct Selection {
  std::vector<Subtest> subtests;  // In the order of the modules' listings, each once.
  std::vector<std::string> warnings;
};

// Throws a message for the user if a wish to select matches nothing, or nothing is left.
Selection select_subtests(const std::vector<Module>& modules, const Wishes& wishes);

results::Digest digest_of(const std::vector<Subtest>& subtests);

}  // namespace ocltst::runner
