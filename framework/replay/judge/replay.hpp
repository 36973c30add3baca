// `ocltst replay`, and the options that `ocltst reduce` shares with it.
#pragma once

#include "replay_rig.hpp"

namespace ocltst::replay {

// By their numbers in a trace.
struct CallRange {
  uint64_t first;
  uint64_t last;
};

struct ReplayOptions {
  std::filesystem::path path;
  std::optional<std::filesystem::path> emitted;
  std::optional<CallRange> calls;  // That are emitted, if not all.
  Tolerance tolerance;
  std::optional<Threading> threading;  // If the user has chosen.
  std::optional<double> timeout_seconds;
  uint32_t workers = 1;
  std::filesystem::path files_folder;  // For the wrappers' files.
};

// Gives the exit code, or throws a message for the user or Interrupted.
int replay_captures(const ReplayOptions& options, const ReplaySide& side, const ReplaySide* reference);

}  // namespace ocltst::replay
