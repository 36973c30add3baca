// `ocltst replay` and `ocltst reduce`. Both give the exit code, or throw a message for the user or
// Interrupted.
#pragma once

#include "replay_rig.hpp"

namespace ocltst::campaigns {

struct ReplayOptions {
  std::filesystem::path path;
  std::optional<std::filesystem::path> c_file;
  replay::Tolerance tolerance;
  std::optional<double> timeout_seconds;
  uint32_t workers = 1;
  std::filesystem::path files_folder;  // For the wrappers' files.
};

int replay_captures(const ReplayOptions& options, const ReplaySide& side);

int reduce_capture(const ReplayOptions& options, const ReplaySide& suspect, const ReplaySide* reference);

}  // namespace ocltst::campaigns
