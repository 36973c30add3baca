#pragma once

#include <ocltst/replay/script/script.hpp>
#include <ocltst/results/records.hpp>

namespace ocltst::findings {

// A test program tells no wrapper what it expected. This is what its message says, if it stopped at a wrong
// code.
std::optional<capture::Failure> printed_failure(const results::Result& result);

}  // namespace ocltst::findings
