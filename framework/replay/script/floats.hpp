#pragma once

#include "exchange.hpp"
#include "script.hpp"

namespace ocltst::replay {

// Fills in each step's `floats`, in a script that is not arranged yet. Memory holds what its image's format
// says, or the parameter of the last kernel that could write it. Copies pass that on.
void find_floats(Script& script, const Tolerance& tolerance);

}  // namespace ocltst::replay
