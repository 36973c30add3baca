#pragma once

#include "failure.hpp"

namespace ocltst::reduce {

// Takes out the calls that the failure does not need, and writes the C file. Gives the exit code.
int reduce_calls(Failure& failure, const replay::ReplayOptions& options, const ReplaySide* reference);

}  // namespace ocltst::reduce
