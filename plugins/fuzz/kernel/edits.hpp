// The ways to make a program smaller.
#pragma once

#include <functional>

#include "tree.hpp"

namespace ocltst::fuzz::kernel {

// Changes a copy of the program that it was made for. repair() and settle() come after it.
using Edit = std::function<void(Program&)>;

// Each costs a compile to try, so those come first that take out most. The program must be settled.
std::vector<Edit> edits_of(const Program& program);

}  // namespace ocltst::fuzz::kernel
