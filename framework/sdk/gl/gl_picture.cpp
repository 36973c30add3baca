#include "gl_picture.hpp"

#include <png.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace ocltst {
namespace {

using Rgb = std::array<uint8_t, 3>;

std::vector<Rgb> colours_of(const Texels& texels) {
  std::vector<Rgb> colours(texels.size.count());
  const size_t shift = 8 * (texels.format.channel_size - 1);
  const size_t shown = std::min<size_t>(texels.format.channels, 3);
  for (size_t texel = 0; texel < colours.size(); ++texel) {
    for (size_t channel = 0; channel < shown; ++channel)
      colours[texel][channel] = texels.bits(texel, channel) >> shift;
  }
  return colours;
}

std::vector<uint8_t> encode_png(const std::vector<Rgb>& colours, Extent extent) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(extent.width),
                  .height = static_cast<png_uint_32>(extent.height * extent.depth),
                  .format = PNG_FORMAT_RGB,
                  .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::vector<uint8_t> file(size);
  if (png_image_write_to_memory(&image, file.data(), &size, 0, colours.data(), 0, nullptr) == 0) {
    throw std::runtime_error(std::string("cannot make a PNG: ") + image.message);
  }
  file.resize(size);
  return file;
}

}  // namespace

std::vector<uint8_t> texels_png(const Texels& texels) { return encode_png(colours_of(texels), texels.size); }

std::vector<uint8_t> difference_png(const Texels& expected, const TexelMismatch& mismatch) {
  auto colours = colours_of(expected);
  for (size_t texel = 0; texel < colours.size(); ++texel) {
    const auto [red, green, blue] = colours[texel];
    const uint8_t dim = (red + green + blue) / 12;
    colours[texel] = mismatch.differs[texel] ? Rgb{255, 0, 0} : Rgb{dim, dim, dim};
  }
  return encode_png(colours, expected.size);
}

}  // namespace ocltst
