// The one program of every sequence. Each kernel moves bytes and adds to them, modulo kModulus.
#pragma once

#include <set>
#include <string>

#include "sequence.hpp"

namespace ocltst::fuzz::calls {

// The kernel that a step launches.
std::string kernel_of(const Sequence& sequence, const Step& step);

std::string source_of(const std::set<std::string>& kernels);
const std::string& whole_source();

}  // namespace ocltst::fuzz::calls
