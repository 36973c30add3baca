// Finds a launch whose result depends on the order of its work-items. That order is the driver's, so the
// kernel is built again with ids that can be counted from the other end.
#pragma once

#include "rehearsal.hpp"

namespace ocltst::memcheck {

// Throws Obstacle.
void check_item_order(Rehearsal& rehearsal, Findings& findings);

}  // namespace ocltst::memcheck
