// Tells of the commands whose outputs a replay found wrong.
#pragma once

#include "replay_rig.hpp"

namespace ocltst::replay {

// The first that rounding could hardly explain, or else the first that is wrong. Null if none is.
const WrongOutput* culprit_among(const std::vector<WrongOutput>& outputs);

// Such as "call 9, clEnqueueNDRangeKernel of blur, argument 1 (out): 3 of 64 float values differ; first at
// ...".
std::string spelled(const Script& script, const WrongOutput& output);

// Lines for the first, for each kernel from the worst on, and for what is within the tolerance.
std::vector<std::string> describe_wrong_commands(const Script& script,
                                                 const std::vector<WrongOutput>& outputs,
                                                 const std::filesystem::path& picture_folder);

}  // namespace ocltst::replay
