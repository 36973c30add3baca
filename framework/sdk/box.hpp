// The host's reference for commands that move a rectangle or a box.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace ocltst {

// Bytes, rows and slices.
using Triple = std::array<size_t, 3>;

// Where a box lies in linear memory. A pitch of 0 leaves no gap, as in the API.
struct BoxPlace {
  size_t row_step(const Triple& region) const { return row_pitch != 0 ? row_pitch : region[0]; }
  size_t slice_step(const Triple& region) const {
    return slice_pitch != 0 ? slice_pitch : row_step(region) * region[1];
  }
  size_t offset_of_row(const Triple& region, size_t row, size_t slice) const {
    return origin[0] + (origin[1] + row) * row_step(region) + (origin[2] + slice) * slice_step(region);
  }
  // The offset just past the box's last byte.
  size_t end(const Triple& region) const {
    return offset_of_row(region, region[1] - 1, region[2] - 1) + region[0];
  }

  Triple origin{};
  size_t row_pitch = 0;
  size_t slice_pitch = 0;
};

inline void copy_box(const uint8_t* source, const BoxPlace& from, uint8_t* target, const BoxPlace& to,
                     const Triple& region) {
  for (size_t slice = 0; slice < region[2]; ++slice) {
    for (size_t row = 0; row < region[1]; ++row) {
      std::copy_n(source + from.offset_of_row(region, row, slice), region[0],
                  target + to.offset_of_row(region, row, slice));
    }
  }
}

}  // namespace ocltst
