// Oclgrind does not look at arithmetic, so it is given a source that looks for itself.
#pragma once

#include "tree.hpp"

namespace ocltst::reduce {

// Computes what the draft does, and prints `guard_prefix` and the fault, such as "a signed overflow", at each
// operation whose result is undefined or up to the device.
std::string guarded_source(const Tree& tree);

}  // namespace ocltst::reduce
