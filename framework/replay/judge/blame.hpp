// Whether what a replay found is the driver's doing, or may be the program's.
#pragma once

#include "recording.hpp"

namespace ocltst::replay {

struct Blame {
  // The program's result is not defined, and nothing else is held against the driver.
  bool is_unstable = false;
  std::vector<std::string> lines;  // The mistakes, and what could not be checked for any.
};

// The outcome is that of the replay, which is of the whole recording. It is checked under memcheck if it
// blames the driver, and on the reference in any case. Takes the wrong outputs that a mistake may explain out
// of the outcome, and may put a later difference in the place of its own.
Blame place_blame(ReplayRig& rig, const Script& script, const Replay& replay, ReplayOutcome& outcome,
                  const ReplaySide* reference, double timeout_seconds);

// If it is unstable: prints that verdict, and throws a message for the user.
void refuse_if_unstable(const Blame& blame, const std::filesystem::path& capture, const Script& script);

}  // namespace ocltst::replay
