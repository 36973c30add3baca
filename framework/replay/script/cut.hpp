#pragma once

#include "candidate.hpp"

namespace ocltst::replay {

// Puts a write of what the range's commands found before them, and a comparison of what they left after them.
// Gives those steps, the range and what it needs. The script must have outputs; throws a message for the user
// if they do not reach.
Selection cut_out(Script& script, StepRange range);

}  // namespace ocltst::replay
