// Gives a capture the outputs of one side.
#pragma once

#include "replay.hpp"

namespace ocltst::replay {

// A capture, loaded.
struct Recording {
  std::filesystem::path capture;
  Script script;
};

struct Rerun {
  Recording recording;  // Its calls have the numbers, gaps and marks that they had in the original.
  ReplayOutcome outcome;
};

// Replays the original under capture:outputs, judging nothing. The new capture goes with the rig.
Rerun record_outputs(ReplayRig& rig, const Recording& original, const ReplaySide& side,
                     const ReplayOptions& options);

enum class Recorded : uint8_t { calls, outputs };

// Throws a message for the user unless the reference builds and runs all that the original did.
Rerun record_reference(ReplayRig& rig, const Recording& original, const ReplaySide& reference,
                       const ReplayOptions& options, Recorded what, const Candidate& part = {});

// The file that the capture wrapper writes for a replay with that folder for wrappers' files.
std::filesystem::path capture_in(const std::filesystem::path& folder);

}  // namespace ocltst::replay
