#pragma once

#include <string>
#include <vector>

#include <ocltst/runner/run/plan.hpp>

namespace ocltst::fuzz {

struct FuzzOptions {
  double seconds = 600;
  std::vector<std::string> known;  // Folders of earlier findings.
};

// Runs new seeds of the selected tests, writes a finding for each new cause, and gives the exit code. Throws
// a message for the user, or Interrupted; what had been found is kept.
int fuzz(const runner::RunRequest& request, const FuzzOptions& options);

}  // namespace ocltst::fuzz
