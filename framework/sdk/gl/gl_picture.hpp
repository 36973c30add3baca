// Texels as PNG files. Row 0 is at the top, and slices follow one another downwards.
#pragma once

#include <cstdint>
#include <vector>

#include <ocltst/sdk/gl_texels.hpp>

namespace ocltst {

// The top byte of the first three channels, which shows any format's whole range.
std::vector<uint8_t> texels_png(const Texels& texels);

// Red where a texel differs, over a dim copy of `expected`.
std::vector<uint8_t> difference_png(const Texels& expected, const TexelMismatch& mismatch);

}  // namespace ocltst
