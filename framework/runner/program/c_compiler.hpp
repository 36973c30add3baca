#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace ocltst::runner {

// Builds a reproducer as its reader will, with $CC or cc. Gives the compiler's complaint, if it has one.
std::optional<std::string> compile_c(const std::filesystem::path& source,
                                     const std::filesystem::path& program);

}  // namespace ocltst::runner
