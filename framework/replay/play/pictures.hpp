#pragma once

#include <filesystem>

#include <ocltst/replay/script/difference.hpp>

namespace ocltst::replay {

// The memory's size gives the number of channels.
struct Picture {
  Scalar scalar;
  uint64_t width = 0;
  uint64_t height = 0;
  bool is_blue_first = false;
};

// Writes STEM-expected.png and STEM-actual.png on one scale, and STEM-difference.png, which is red where they
// differ.
void write_pictures(const Picture& picture, std::string_view expected, std::string_view actual,
                    double tolerance, const std::filesystem::path& stem);

}  // namespace ocltst::replay
