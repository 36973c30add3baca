// The drivers that the environment and the .icd files name, by the rules of each ICD loader.
#pragma once

#include <string>
#include <vector>

namespace ocltst::runner {

enum class LoaderKind { ocl_icd, khronos };

struct RegisteredDriver {
  std::string library;
  std::string origin;             // The file or the variable that names it.
  std::string ignored_because{};  // Empty if the loader tries it.
};

std::vector<RegisteredDriver> registered_drivers(LoaderKind loader);

}  // namespace ocltst::runner
