// The options of a run, for every command that runs sub-tests.
#pragma once

#include <ocltst/runner/run/plan.hpp>

#include "command_line.hpp"
#include "commands.hpp"

namespace ocltst::cli {

inline constexpr uint64_t most_workers = 128;

po::options_description run_options();

// The part of them that also applies to a program: --wrap, --driver, --build-options and --cold.
po::options_description driver_options();
results::RunOptions read_driver_options(const CommandLine& line);

// --out, or else a new name under ocltst-results.
std::string folder_for_wrappers(const CommandLine& line);

// Also reads the list files that the options name.
runner::RunRequest read_run_request(const CommandLine& line, const Invocation& invocation);

}  // namespace ocltst::cli
