#pragma once

#include <deque>

#include "plan.hpp"

namespace ocltst::runner {

inline constexpr int exit_as_expected = 0;
inline constexpr int exit_unexpected_result = 1;
inline constexpr int exit_could_not_do_job = 2;
inline constexpr int exit_bisect_skip = 125;

inline int exit_code_of(const results::Totals& totals) {
  if (!totals.is_complete()) return exit_could_not_do_job;
  return totals.is_as_expected() ? exit_as_expected : exit_unexpected_result;
}

// Runs the sub-tests into a journal and the console, and returns the exit code. Throws a message for the
// user, or Interrupted; results that had arrived are kept.
int run(const RunRequest& request);

// The first record of a run that starts now; and the same with what is selected and where it runs.
results::RunHeader header_of(const RunRequest& request);
results::RunHeader header_of(const RunRequest& request, const Suite& suite,
                             std::vector<results::Device> devices, const std::string& loader);

struct RunContext;
class DeviceRun;

// Runs the devices side by side, and ends the log. Ends as `run` does.
int finish_run(const RunContext& context, std::deque<DeviceRun>& runs, std::unique_ptr<Worker> first_worker);

}  // namespace ocltst::runner
