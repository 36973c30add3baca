// The options of a run, for every command that runs sub-tests.
#pragma once

#include <ocltst/runner/plan.hpp>

#include "command_line.hpp"
#include "commands.hpp"

namespace ocltst::cli {

po::options_description run_options();

// Also reads the list files that the options name.
runner::RunRequest read_run_request(const CommandLine& line, const Invocation& invocation);

}  // namespace ocltst::cli
