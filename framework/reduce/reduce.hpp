// `ocltst reduce`.
#pragma once

#include <ocltst/replay/judge/replay.hpp>

namespace ocltst::reduce {

// Gives the exit code, or throws a message for the user or Interrupted.
int reduce_capture(const replay::ReplayOptions& options, const replay::ReplaySide& suspect,
                   const replay::ReplaySide* reference);

}  // namespace ocltst::reduce
