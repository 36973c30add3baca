// The contents of a texture on the host, and how two of them differ.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gl_format.hpp"
#include "random.hpp"

namespace ocltst {

struct Extent {
  size_t width = 1;
  size_t height = 1;  // Rows, or the layers of a 1D array.
  size_t depth = 1;   // Slices, or the layers of a 2D array.

  size_t count() const { return width * height * depth; }
  bool operator==(const Extent&) const = default;
};

// Tightly packed, in the format's own `layout` and `type`.
struct Texels {
  // Every byte is kPoison.
  Texels(GlFormat texel_format, Extent extent);

  // Over the format's whole range, less what a kernel may change: floats are normal numbers, and a signed
  // normalised channel never holds the most negative integer. A texel's channels all differ. A depth
  // is from 0 to 1.
  static Texels random(const GlFormat& format, Extent size, Random& source);

  // The first texel, all over `extent`.
  Texels repeated(Extent extent) const;

  uint32_t bits(size_t texel, size_t channel) const;
  // What a shader would read.
  double value(size_t texel, size_t channel) const;

  GlFormat format;
  Extent size;
  std::vector<uint8_t> bytes;
};

struct TexelMismatch {
  std::string message;        // How many differ, and the first.
  std::vector<bool> differs;  // For each texel.
};

// Bit for bit, except that sRGB colours may be one step apart, as their conversion allows.
std::optional<TexelMismatch> compare_texels(const Texels& actual, const Texels& expected);
bool channel_matches(const Texels& expected, size_t texel, size_t channel, uint32_t bits);

}  // namespace ocltst
