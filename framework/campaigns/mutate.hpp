#pragma once

#include <string>
#include <vector>

#include <ocltst/runner/run/plan.hpp>

namespace ocltst::campaigns {

struct MutateOptions {
  bool whole_matrix = false;       // Else a sub-test is done at the first fault that it notices.
  std::vector<std::string> kinds;  // Empty for all.
};

// Plants silent faults under each sub-test, which passes if it notices one. Returns the exit code, and throws
// as runner::run does.
int mutate(const runner::RunRequest& request, const MutateOptions& options);

}  // namespace ocltst::campaigns
