#pragma once

#include <vector>

#include "selection.hpp"

namespace ocltst::runner {

// A digest of the files of each module that has one of `subtests`.
results::Builds module_builds_of(const std::vector<Subtest>& subtests);

}  // namespace ocltst::runner
