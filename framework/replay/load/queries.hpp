// Which answers of a driver another one must give too.
#pragma once

#include <ocltst/replay/script/script.hpp>

namespace ocltst::replay {

// The replay has found its own device and functions, and has no GL.
bool needs_no_replay(const trace::Call& call);

// All but those that give a function's address, or fill memory that only the program knows.
bool can_be_made_literally(const trace::Call& call);

// For an info query that gave an answer.
bool answer_is_the_same_everywhere(const trace::Call& call);

}  // namespace ocltst::replay
