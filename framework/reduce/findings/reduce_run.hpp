// `ocltst reduce RUN --out DIR`.
#pragma once

#include <ocltst/replay/judge/replay_rig.hpp>
#include <ocltst/runner/selection/list_file.hpp>

namespace ocltst::findings {

struct FindingsRequest {
  std::filesystem::path run;
  std::filesystem::path out;
  std::vector<runner::Entry> select;
  std::vector<runner::Entry> avoid;
  uint32_t workers = 1;
  double shrinking_seconds = 60;  // For each cause.
  std::optional<replay::ReplaySide> reference;
};

// Gives the exit code, or throws a message for the user or Interrupted.
int reduce_run(const FindingsRequest& request);

}  // namespace ocltst::findings
