#pragma once

#include "script.hpp"

namespace ocltst::replay {

// The device's output that a replay would not compare, though it makes every call: a phrase for each kind.
// `has_printed` tells whether the replay wrote any text.
std::vector<std::string> blind_spots(const Script& script, bool has_printed, bool judges_all_outputs);

}  // namespace ocltst::replay
