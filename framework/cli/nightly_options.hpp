// The options of a run that campaigns do not have: expectations, shards and several devices.
#pragma once

#include <ocltst/runner/run/plan.hpp>

#include "command_line.hpp"

namespace ocltst::cli {

po::options_description nightly_options();

// Also reads the files that the options name.
void read_nightly_options(const CommandLine& line, runner::RunRequest& request);

}  // namespace ocltst::cli
