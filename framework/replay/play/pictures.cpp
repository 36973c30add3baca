#include "pictures.hpp"

#include <png.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace ocltst::replay {
namespace {

using Colour = std::array<uint8_t, 3>;

void write_png(const Picture& picture, const std::vector<Colour>& colours, const std::string& file) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(picture.width),
                  .height = static_cast<png_uint_32>(picture.height),
                  .format = PNG_FORMAT_RGB,
                  .flags = PNG_IMAGE_FLAG_FAST};
  if (png_image_write_to_file(&image, file.c_str(), 0, colours.data(), 0, nullptr) == 0)
    throw std::runtime_error(std::string("cannot write ").append(file).append(": ").append(image.message));
}

// Black and white are 0 and 1 for floats, unless the numbers go beyond.
std::pair<double, double> range_of(std::string_view bytes, Scalar scalar) {
  double lowest = 0;
  double highest = scalar.width == 1 ? 255 : 1;
  for (size_t at = 0; at < bytes.size(); at += scalar.width) {
    const double value = scalar.value(bytes.substr(at));
    if (!std::isfinite(value)) continue;
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
  }
  return {lowest, highest};
}

std::vector<Colour> colours_in(const Picture& picture, std::string_view bytes,
                               std::pair<double, double> range) {
  std::vector<Colour> colours(picture.width * picture.height);
  const size_t width = picture.scalar.width;
  const size_t channels = bytes.size() / colours.size() / width;
  for (size_t pixel = 0; pixel < colours.size(); ++pixel) {
    for (size_t shown = 0; shown < 3 && (shown < channels || channels == 1); ++shown) {
      const size_t channel = channels == 1 ? 0 : picture.is_blue_first ? 2 - shown : shown;
      const double value = picture.scalar.value(bytes.substr((pixel * channels + channel) * width));
      const double level = (value - range.first) / (range.second - range.first);
      colours[pixel][shown] =
          std::isnan(level) ? 255 : static_cast<uint8_t>(std::lround(255 * std::clamp(level, 0.0, 1.0)));
    }
  }
  return colours;
}

}  // namespace

void write_pictures(const Picture& picture, std::string_view expected, std::string_view actual,
                    double tolerance, const std::filesystem::path& stem) {
  const auto range = range_of(expected, picture.scalar);
  std::vector<Colour> colours = colours_in(picture, expected, range);
  write_png(picture, colours, stem.string() + "-expected.png");
  write_png(picture, colours_in(picture, actual, range), stem.string() + "-actual.png");
  const size_t size = expected.size() / colours.size();
  for (size_t pixel = 0; pixel < colours.size(); ++pixel) {
    const auto [red, green, blue] = colours[pixel];
    const uint8_t dim = (red + green + blue) / 12;
    const bool differs = difference_between(expected.substr(pixel * size, size),
                                            actual.substr(pixel * size, size), picture.scalar, {tolerance})
                             .wrong > 0;
    colours[pixel] = differs ? Colour{255, 0, 0} : Colour{dim, dim, dim};
  }
  write_png(picture, colours, stem.string() + "-difference.png");
}

}  // namespace ocltst::replay
