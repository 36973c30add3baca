// The one command, or build, in which a capture goes wrong.
#pragma once

#include <ocltst/replay/judge/recording.hpp>

namespace ocltst::reduce {

struct WrongCommand {
  replay::Recording recording;  // With outputs.
  replay::Index position;       // In its script.
  std::string symptom;
};

// Nothing if the failure is in another kind of call, or if wrong data cannot be traced for lack of a
// reference or of outputs in the capture.
std::optional<WrongCommand> find_wrong_command(replay::ReplayRig& rig, const replay::ReplayOptions& options,
                                               const replay::ReplaySide& suspect,
                                               const replay::ReplaySide* reference);

// A capture of the command alone, with the data that it found, as the reference runs it.
std::filesystem::path capture_alone(replay::ReplayRig& rig, const WrongCommand& wrong,
                                    const replay::ReplayOptions& options,
                                    const replay::ReplaySide& reference);

}  // namespace ocltst::reduce
