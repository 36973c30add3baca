#pragma once

#include "script.hpp"

namespace ocltst::replay {

// Fills in each step's `accesses`, and its `needs` other than for what memory holds.
void analyse(Script& script);

// The position of the events that a call waits for, any of which it can do without.
std::optional<size_t> wait_list_position(const Step& step);

}  // namespace ocltst::replay
