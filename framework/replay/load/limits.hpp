#pragma once

#include <cstdint>
#include <filesystem>

namespace ocltst::replay {

inline constexpr uint64_t most_host_bytes = uint64_t{64} << 30;  // In one transfer.

// Throws std::runtime_error, for the user, if the file is damaged, is no capture, or has more calls and
// arguments than a script may hold. It keeps nothing of what it reads.
void check_capture(const std::filesystem::path& path);

}  // namespace ocltst::replay
