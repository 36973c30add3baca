#pragma once

#include <ocltst/abi/module.h>

#include "catalogue.hpp"

namespace ocltst::programs {

// Runs the program for the host's sub-test, and reports its verdict. If the program dies, so does the worker.
void run_trial(const protocol::ProgramHost& worker, const ocltst_host& host, const ListedTest& test);

}  // namespace ocltst::programs
