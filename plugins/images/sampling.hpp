// The host's reference for samplers: OpenCL C, "Addressing and Filter Modes" and "Selecting an Image From an
// Image Array".
#pragma once

#include <vector>

#include "picture.hpp"
#include "pixels.hpp"

namespace ocltst::images {

struct SamplerMode {
  // Only for these does the specification define a precision.
  bool is_exact() const { return !normalised && filter == CL_FILTER_NEAREST; }

  std::string label;
  bool normalised;
  cl_addressing_mode addressing;
  cl_filter_mode filter;
};

// Each mode whose results are defined: a repeat needs normalised coordinates.
std::vector<SamplerMode> sampler_modes();

// Points within and around the image. Unless the mode is exact, they stay an eighth of a pixel away from
// wherever other pixels come into play. `whole` keeps them to integers.
std::vector<cl_float4> sample_points(const Picture& of, const SamplerMode& mode, bool whole, Random& random);

struct Sample {
  Colour colour;
  Colour spread;  // Between the least and the greatest of the pixels that a linear filter mixes.
};
Sample sample(const Picture& source, const SamplerMode& mode, const cl_float4& point);

}  // namespace ocltst::images
