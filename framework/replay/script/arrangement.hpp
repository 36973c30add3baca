#pragma once

#include "exchange.hpp"
#include "selection.hpp"

namespace ocltst::replay {

// Leaves the steps of a closed selection, or all for an empty one, ready to run as requested: with the waits
// that the program made by other means, or that went with the steps that are out. Throws std::runtime_error
// if one of those would wait for a user event for ever.
void arrange(Script& script, const Request& request = {}, Selection selection = {});

size_t count_calls(const Script& script);

}  // namespace ocltst::replay
