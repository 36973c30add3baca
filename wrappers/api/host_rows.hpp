// Which bytes of the host's memory a call reads or writes.
#pragma once

#include <CL/cl_icd.h>

#include "call.hpp"

namespace ocltst::api {

// Rows of bytes, from `offset` past a pointer on. Captures store this struct.
struct HostRows {
  uint64_t width = 0;
  uint64_t height = 1;
  uint64_t depth = 1;
  uint64_t row_pitch = 0;
  uint64_t slice_pitch = 0;
  uint64_t offset = 0;

  // From the first byte to the last, with the padding between rows.
  uint64_t span() const {
    if (width == 0 || height == 0 || depth == 0) return 0;
    return (depth - 1) * slice_pitch + (height - 1) * row_pitch + width;
  }
};

// The region that covers the whole image.
std::array<size_t, 3> region_of(const cl_image_desc& image);

// Those of one access. `offset` holds an origin that counts bytes, but not one of pixels or a plain number.
HostRows rows_of_access(const Call& call, const Access& access, const cl_icd_dispatch& driver);

// Those behind the call's `host` arguments, or those that a map has given. It asks `driver` about images.
// Until an image has been made, its pixels count as the largest that there are.
HostRows host_rows(const Call& call, const cl_icd_dispatch& driver);

}  // namespace ocltst::api
