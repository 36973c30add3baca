// A program as a kernel test file.
#pragma once

#include "machine.hpp"

namespace ocltst::fuzz::kernel {

std::string test_file_of(const Program& program, const Evaluation& evaluation);

// As a kernel test file has it.
std::string lane_text(Type type, uint64_t bits);

}  // namespace ocltst::fuzz::kernel
