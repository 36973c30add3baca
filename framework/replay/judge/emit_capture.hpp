// `replay --emit`.
#pragma once

#include "recording.hpp"

namespace ocltst::replay {

// The outcome is that of the recording on the side. Throws a message for the user.
void emit_capture(ReplayRig& rig, Recording recording, const ReplayOutcome& outcome,
                  const ReplayOptions& options, const ReplaySide& side);

}  // namespace ocltst::replay
