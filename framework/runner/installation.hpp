#pragma once

#include <filesystem>
#include <string_view>

namespace ocltst::runner {

std::string_view version();

// One of ocltst's own parts, found from the running program so that an installation can be moved.
std::filesystem::path installed(const std::filesystem::path& part);

}  // namespace ocltst::runner
