// Runs a program on the device.
#pragma once

#include <ocltst/sdk/test.hpp>

#include "machine.hpp"

namespace ocltst::fuzz::kernel {

// Fails unless every output is as on the host. Skips if the device cannot take so large a group.
void judge(Test& test, const Program& program, const Evaluation& expected);

}  // namespace ocltst::fuzz::kernel
