// Gives a whole program simpler types.
#pragma once

#include <functional>

#include "tree.hpp"

namespace ocltst::fuzz::kernel {

// `simpler` must leave int and uint as they are. Does nothing to a program with a union, whose members must
// keep their size.
void retype(Program& program, const std::function<Type(Type)>& simpler);

}  // namespace ocltst::fuzz::kernel
