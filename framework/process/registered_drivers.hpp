// The drivers that an ICD loader would open.
#pragma once

#include <string>
#include <vector>

namespace ocltst::runner {

struct RegisteredDriver {
  std::string library;
  std::string origin;  // The file or the variable that names it.
};

std::vector<RegisteredDriver> registered_drivers();

}  // namespace ocltst::runner
