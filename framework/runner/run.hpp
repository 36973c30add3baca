#pragma once

#include <ocltst/runner/plan.hpp>

namespace ocltst::runner {

inline constexpr int exit_as_expected = 0;
inline constexpr int exit_unexpected_result = 1;
inline constexpr int exit_could_not_do_job = 2;
inline constexpr int exit_bisect_skip = 125;

// Runs the sub-tests into a journal and the console, and returns the exit code. Throws a message for the
// user, or Interrupted; results that had arrived are kept.
int run(const RunRequest& request);

// The first record of a run that starts now; and the same with what is selected and where it runs.
results::RunHeader header_of(const RunRequest& request);
results::RunHeader header_of(const RunRequest& request, const Suite& suite, const DevicePlan& plan,
                             const std::string& loader);

}  // namespace ocltst::runner
