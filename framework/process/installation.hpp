#pragma once

#include <filesystem>
#include <string_view>

namespace ocltst::runner {

std::string_view version();

// The installation, or the build folder, that holds the running program.
std::filesystem::path installation_prefix();

// One of ocltst's own parts, found from the running program so that an installation can be moved.
std::filesystem::path installed(const std::filesystem::path& part);

}  // namespace ocltst::runner
