// Finds what a launch does wrong by itself: it writes outside its memory or to what is read-only, or its
// result depends on bytes outside or on those that nothing wrote.
#pragma once

#include "rehearsal.hpp"

namespace ocltst::memcheck {

// A thorough one tries every poison. Throws Obstacle.
std::vector<Aftermath> examine(Rehearsal& rehearsal, bool is_thorough, Findings& findings);

}  // namespace ocltst::memcheck
