#pragma once

#include "launch.hpp"

namespace ocltst::replay {

// Why a kernel test file cannot hold the launch, such as "argument 2 is an image array". Empty if it can.
std::string obstacle_to_test_file(const Launch& launch);

// With the heading, which is any text, as its first comment. Throws a message for the user at an obstacle.
std::string kernel_test_file(const Launch& launch, std::string_view heading, const Tolerance& tolerance);

}  // namespace ocltst::replay
