#pragma once

#include "candidate.hpp"

namespace ocltst::replay {

// Leaves the steps of the candidate, with its patches, ready to run as requested: with the waits
// that the program made by other means, or that went with the steps that are out. Throws std::runtime_error
// if one of those would wait for a user event for ever, or a command would start before the host has its data
// ready.
void arrange(Script& script, const Request& request = {}, const Candidate& candidate = {});

size_t count_calls(const Script& script);

}  // namespace ocltst::replay
