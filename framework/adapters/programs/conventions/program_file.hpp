// Tells what a file is by reading it, since running it to ask might start a test of hours.
#pragma once

#include <filesystem>

#include "convention.hpp"

namespace ocltst::programs {

// Whether it is a script or an executable, rather than a shared library.
bool is_program(const std::filesystem::path& path);

// Throws std::runtime_error if it cannot be read.
const Convention& convention_of(const std::filesystem::path& file, const Convention& otherwise);

}  // namespace ocltst::programs
