// Fails each CL call in turn. Both return the exit code, and throw as runner::run does.
#pragma once

#include <string>
#include <vector>

#include <ocltst/campaigns/sweep_plan.hpp>
#include <ocltst/runner/run/plan.hpp>

namespace ocltst::campaigns {

int sweep_subtests(const runner::RunRequest& request, const SweepOptions& options);

// Of `request`, only the command line, the options and the run folder count.
int sweep_program(const std::vector<std::string>& command, const runner::RunRequest& request,
                  const SweepOptions& options);

}  // namespace ocltst::campaigns
