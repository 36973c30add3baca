// The host's reference for pixels: OpenCL C, "Conversion Rules" and "Mapping Image Channels to Color Values".
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include <ocltst/sdk/random.hpp>

#include "formats.hpp"

namespace ocltst::images {

// Red, green, blue and alpha. A double holds any float, int or uint exactly.
using Colour = std::array<double, 4>;
// The same as a kernel or a fill has it: the bits of a float4, int4 or uint4.
using ColourBits = std::array<uint32_t, 4>;

ColourBits to_bits(const Format& format, const Colour& colour);
Colour from_bits(const Format& format, const ColourBits& bits);

// Ordinary values are those that every path must keep. Extremes are a channel's limits, infinities, NaNs and
// denormals, and for a colour also what lies outside the channel's range.
enum class Values { kOrdinary, kExtreme };

void randomise_pixel(const Format& format, Values values, Random& random, uint8_t* pixel);
Colour random_colour(const Format& format, Values values, Random& random);
// Has a 1 for each bit of a pixel that belongs to a channel.
Bytes channel_mask(const Format& format, size_t pixel_size);

Colour decode(const Format& format, const uint8_t* pixel);
Colour border_colour(const Format& format);

// Whether a kernel may read `actual` where decode() gives `expected`.
bool is_read_as(const Format& format, const Colour& expected, const Colour& actual, bool embedded);
// Whether a kernel or a fill may store `colour` as `pixel`.
bool is_stored_as(const Format& format, const Colour& colour, const uint8_t* pixel, bool embedded);
// Whether any rules could: a value within a channel's range must become one of its two neighbours.
bool is_some_conversion(const Format& format, const Colour& colour, const uint8_t* pixel);

std::string colour_text(const Format& format, const Colour& colour);

}  // namespace ocltst::images
