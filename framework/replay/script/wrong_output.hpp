#pragma once

#include "difference.hpp"

namespace ocltst::replay {

// The player's answer for memory that is not as a capture's outputs have it.
struct WrongOutput {
  static constexpr uint32_t no_argument = UINT32_MAX;

  uint32_t step = 0;
  uint32_t snapshot = 0;  // Of that step.
  uint32_t argument = no_argument;
  bool is_from_transfers = false;  // The right data did not read back either.
  uint32_t build = UINT32_MAX;     // The step that built the kernel.
  uint32_t pictures = 0;           // Their number in the folder, if it has any.
  Difference difference;
  char kernel[256] = {};
  char parameter[64] = {};

  // Before "-expected.png", "-actual.png" and "-difference.png".
  std::string picture_name() const { return std::string("wrong").append(std::to_string(pictures)); }
};

}  // namespace ocltst::replay
