// Finds a launch that puts out a NaN or an infinity, with none in its inputs.
#pragma once

#include "rehearsal.hpp"

namespace ocltst::memcheck {

// Says whether it has reported one.
bool check_finite(const Rehearsal& rehearsal, Findings& findings);

}  // namespace ocltst::memcheck
