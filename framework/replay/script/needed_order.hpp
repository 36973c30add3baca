// The part of a script's order that its outcome depends on. A capture does not hold the program's locks, so
// two steps keep their order wherever a correct driver could tell them apart.
#pragma once

#include "script.hpp"

namespace ocltst::replay {

// By position: the earlier steps that must have ended. None is inside a callback.
using Predecessors = std::vector<std::vector<Index>>;

// For an arranged script, each of whose threads also keeps its own order.
Predecessors needed_order(const Script& script);

}  // namespace ocltst::replay
