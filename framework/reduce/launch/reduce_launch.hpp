// `ocltst reduce`, for a failure that one launch shows.
#pragma once

#include <ocltst/replay/judge/replay.hpp>

namespace ocltst::reduce {

// Writes `options.emitted`. Gives the exit code, or nothing if the launch by itself shows no failure. Throws
// a message for the user or Interrupted.
std::optional<int> reduce_launch(replay::Launch launch, const replay::ReplayOptions& options,
                                 const replay::ReplaySide& suspect, const replay::ReplaySide* reference);

}  // namespace ocltst::reduce
