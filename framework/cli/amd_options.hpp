// The options of a run that come from AMD's ocltst, beyond those that select.
#pragma once

#include <ocltst/results/records.hpp>

#include "command_line.hpp"

namespace ocltst::cli {

po::options_description amd_options();
// Warns of those that cannot apply. Empties the log file.
void read_amd_options(const CommandLine& line, results::RunOptions& options);

}  // namespace ocltst::cli
