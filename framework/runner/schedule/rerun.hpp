#pragma once

#include <string>
#include <vector>

#include "job.hpp"

namespace ocltst::runner {

// Appends the options that a run of sub-tests has in common with `ocltst exec`.
void add_driver_words(const results::RunOptions& options, std::vector<std::string>& words);

// The words of a command that runs `job` again as `options` ran it. With `whole_module`, and every other
// sub-test of its module too.
std::vector<std::string> rerun_words(const std::string& program, const results::RunOptions& options,
                                     const Job& job, bool whole_module = false);

// A line for a shell that captures `job`, which has ended as `status`, and reduces the capture.
std::string reproducer_commands(const std::string& program, results::RunOptions options, const Job& job,
                                results::Status status);

// Appends the options that select `subtests` too.
void add_selection_words(const std::vector<Subtest>& subtests, std::vector<std::string>& words);

}  // namespace ocltst::runner
