#include "pixels.hpp"

#include <CL/cl_half.h>
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace ocltst::images {
namespace {

using FloatLimits = std::numeric_limits<float>;

uint32_t all_ones(const Channel& channel) { return ~0U >> (32 - channel.bits); }
bool is_signed(const Channel& channel) {
  return channel.encoding == Encoding::kSnorm || channel.encoding == Encoding::kSigned;
}
double largest_code(const Channel& channel) { return all_ones(channel) >> (is_signed(channel) ? 1 : 0); }
double smallest_code(const Channel& channel) { return is_signed(channel) ? -largest_code(channel) - 1 : 0; }
double smallest_normal(const Channel& channel) { return channel.bits == 16 ? 0x1p-14 : FloatLimits::min(); }

size_t bytes_touched(const Channel& channel) { return (channel.first_bit % 8 + channel.bits + 7) / 8; }

uint32_t load_field(const Channel& channel, const uint8_t* pixel) {
  uint32_t word = 0;
  std::memcpy(&word, pixel + channel.first_bit / 8, bytes_touched(channel));
  return word >> channel.first_bit % 8 & all_ones(channel);
}

void store_field(const Channel& channel, uint32_t field, uint8_t* pixel) {
  uint32_t word = 0;
  std::memcpy(&word, pixel + channel.first_bit / 8, bytes_touched(channel));
  word &= ~(all_ones(channel) << channel.first_bit % 8);
  word |= (field & all_ones(channel)) << channel.first_bit % 8;
  std::memcpy(pixel + channel.first_bit / 8, &word, bytes_touched(channel));
}

// The stored number, before any normalisation.
double load_code(const Channel& channel, const uint8_t* pixel) {
  const uint32_t field = load_field(channel, pixel);
  if (channel.encoding == Encoding::kFloat) {
    return channel.bits == 16 ? cl_half_to_float(field) : std::bit_cast<float>(field);
  }
  return field > largest_code(channel) ? field - std::ldexp(1, channel.bits) : field;
}

double to_linear(double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); }
double to_srgb(double c) { return c < 0.0031308 ? 12.92 * c : 1.055 * std::pow(c, 1 / 2.4) - 0.055; }

// The components of a colour that a channel stands for, as [first, end).
std::pair<size_t, size_t> components(const Channel& channel) {
  if (channel.name == 'l') return {0, 3};
  if (channel.name == 'i') return {0, 4};
  const size_t only = std::string_view("rgba").find(channel.name);
  return {only, only + 1};
}

void set_components(const Channel& channel, double value, Colour& colour) {
  const auto [first, end] = components(channel);
  std::fill(colour.begin() + first, colour.begin() + end, value);
}

template <class T>
T any_of(Random& random, std::initializer_list<T> choices) {
  return choices.begin()[random.next() % choices.size()];
}

uint32_t ordinary_field(const Channel& channel, Random& random) {
  const uint32_t field = random.next() & all_ones(channel);
  if (channel.encoding == Encoding::kFloat) {
    // From 1/8 to just below 2, with either sign.
    return channel.bits == 16 ? (field & 0x8fff) | 0x3000 : (field & 0x81ffffff) | 0x3e000000;
  }
  // Two codes stand for -1, and a driver may exchange them.
  return channel.encoding == Encoding::kSnorm && field == 1U << (channel.bits - 1) ? 0 : field;
}

uint32_t extreme_field(const Channel& channel, Random& random) {
  const uint32_t sign = 1U << (channel.bits - 1);
  if (channel.encoding != Encoding::kFloat) {
    return any_of<uint32_t>(random, {0, 1, sign - 1, sign, sign + 1, ~1U, ~0U});
  }
  const uint32_t infinity = channel.bits == 16 ? 0x7c00 : 0x7f800000;
  const uint32_t normal = sign - infinity;
  // A statement of its own, so that every compiler draws in the same order.
  const uint32_t drawn_sign = random.next() & sign;
  return drawn_sign | any_of<uint32_t>(random, {0, 1, normal - 1, normal, infinity - 1, infinity, sign - 1});
}

double ordinary_value(const Channel& channel, const Format& format, Random& random) {
  if (format.is_integer()) return random.between<int64_t>(smallest_code(channel), largest_code(channel));
  if (channel.encoding == Encoding::kFloat && !format.is_depth()) return random.between(-1000.0F, 1000.0F);
  return random.between(is_signed(channel) ? -1.0F : 0.0F, 1.0F);
}

double extreme_value(const Channel& channel, Random& random) {
  const double least = smallest_code(channel);
  const double most = largest_code(channel);
  if (channel.encoding == Encoding::kSigned) {
    return std::clamp(any_of(random, {least, most, least - 1, most + 1, -1.0, -0x1p31, 0x1p31}), -0x1p31,
                      0x1p31 - 1);
  }
  if (channel.encoding == Encoding::kUnsigned) {
    return std::min(any_of(random, {0.0, most, most + 1, 0x1p31, 0x1p32}), 0x1p32 - 1);
  }
  const float size =
      any_of(random, {0.0F, 1.0F, 1.5F, 0x1p-14F, 0x1p-20F, 65504.0F, 1e6F, FloatLimits::max(),
                      FloatLimits::denorm_min(), FloatLimits::infinity(), FloatLimits::quiet_NaN()});
  return random.next() % 2 == 0 ? size : -size;
}

bool is_same_float(const Channel& channel, double expected, double actual) {
  if (std::isnan(expected)) return std::isnan(actual);
  if (expected != 0 && std::abs(expected) < smallest_normal(channel) && actual == 0) return true;
  return actual == expected && std::signbit(actual) == std::signbit(expected);
}

bool channel_is_read_as(const Channel& channel, double expected, double actual, bool embedded) {
  switch (channel.encoding) {
    case Encoding::kFloat:
      return is_same_float(channel, expected, actual);
    case Encoding::kSrgb:
      return std::abs(to_srgb(actual) - to_srgb(expected)) * largest_code(channel) <= 0.5;
    case Encoding::kUnorm:
    case Encoding::kSnorm:
      if (expected == 0 || std::abs(expected) == 1) return actual == expected;
      return std::abs(actual - expected) <=
             (embedded ? 2 : 1.5) * std::ldexp(double{FloatLimits::epsilon()}, std::ilogb(expected));
    default:
      return actual == expected;
  }
}

bool channel_is_stored_as(const Channel& channel, double value, double code, bool embedded) {
  if (channel.encoding == Encoding::kFloat) {
    if (is_same_float(channel, value, code)) return true;
    if (channel.bits == 32) return false;
    return std::ranges::any_of(std::array{CL_HALF_RTE, CL_HALF_RTZ}, [&](cl_half_rounding_mode mode) {
      return is_same_float(channel, cl_half_to_float(cl_half_from_float(value, mode)), code);
    });
  }
  if (channel.encoding == Encoding::kSigned || channel.encoding == Encoding::kUnsigned) {
    return code == std::clamp(value, smallest_code(channel), largest_code(channel));
  }
  // The formula saturates to the lowest code, and hardware to the next one. Both read as -1.
  const double unit = std::isnan(value) ? 0 : std::clamp(value, is_signed(channel) ? -1.0 : 0.0, 1.0);
  if (value < -1) code = std::max(code, -largest_code(channel));
  const double exact = (channel.encoding == Encoding::kSrgb ? to_srgb(unit) : unit) * largest_code(channel);
  return std::abs(code - exact) <= (embedded ? 1 : 0.6);
}

bool is_in_range(const Channel& channel, double value) {
  if (channel.encoding == Encoding::kFloat) return channel.bits == 32 || std::abs(value) <= 65504;
  if (channel.encoding == Encoding::kSigned || channel.encoding == Encoding::kUnsigned) {
    return smallest_code(channel) <= value && value <= largest_code(channel);
  }
  return (is_signed(channel) ? -1 : 0) <= value && value <= 1;
}

}  // namespace

ColourBits to_bits(const Format& format, const Colour& colour) {
  ColourBits bits{};
  std::ranges::transform(colour, bits.begin(), [&](double value) {
    return format.is_integer() ? static_cast<uint32_t>(static_cast<int64_t>(value))
                               : std::bit_cast<uint32_t>(static_cast<float>(value));
  });
  return bits;
}

Colour from_bits(const Format& format, const ColourBits& bits) {
  Colour colour{};
  std::ranges::transform(bits, colour.begin(), [&](uint32_t word) -> double {
    if (format.encoding() == Encoding::kSigned) return static_cast<int32_t>(word);
    if (format.encoding() == Encoding::kUnsigned) return word;
    return std::bit_cast<float>(word);
  });
  return colour;
}

void randomise_pixel(const Format& format, Values values, Random& random, uint8_t* pixel) {
  for (const Channel& channel : format.channels) {
    store_field(channel, (values == Values::kExtreme ? extreme_field : ordinary_field)(channel, random),
                pixel);
  }
}

// A component that the format lacks is set too, and must be ignored.
Colour random_colour(const Format& format, Values values, Random& random) {
  Colour colour{};
  for (double& component : colour) component = ordinary_value(format.channels[0], format, random);
  for (const Channel& channel : format.channels) {
    set_components(
        channel,
        values == Values::kExtreme ? extreme_value(channel, random) : ordinary_value(channel, format, random),
        colour);
  }
  return colour;
}

Bytes channel_mask(const Format& format, size_t pixel_size) {
  Bytes mask(pixel_size);
  for (const Channel& channel : format.channels) store_field(channel, ~0U, mask.data());
  return mask;
}

Colour decode(const Format& format, const uint8_t* pixel) {
  Colour colour{0, 0, 0, 1};
  for (const Channel& channel : format.channels) {
    double value = load_code(channel, pixel);
    if (!format.is_integer() && channel.encoding != Encoding::kFloat) {
      value = std::max(-1.0, value / largest_code(channel));
    }
    set_components(channel, channel.encoding == Encoding::kSrgb ? to_linear(value) : value, colour);
  }
  return colour;
}

// "Determining the Border Color or Value"
Colour border_colour(const Format& format) { return {0, 0, 0, format.opaque_border ? 1.0 : 0.0}; }

bool is_read_as(const Format& format, const Colour& expected, const Colour& actual, bool embedded) {
  for (size_t i = 0; i < actual.size(); ++i) {
    const auto source = std::ranges::find_if(format.channels, [&](const Channel& channel) {
      return components(channel).first <= i && i < components(channel).second;
    });
    if (source == format.channels.end() ? actual[i] != expected[i]
                                        : !channel_is_read_as(*source, expected[i], actual[i], embedded)) {
      return false;
    }
  }
  return true;
}

bool is_stored_as(const Format& format, const Colour& colour, const uint8_t* pixel, bool embedded) {
  return std::ranges::all_of(format.channels, [&](const Channel& channel) {
    return channel_is_stored_as(channel, colour[components(channel).first], load_code(channel, pixel),
                                embedded);
  });
}

bool is_some_conversion(const Format& format, const Colour& colour, const uint8_t* pixel) {
  return std::ranges::all_of(format.channels, [&](const Channel& channel) {
    const double value = colour[components(channel).first];
    return !is_in_range(channel, value) ||
           channel_is_stored_as(channel, value, load_code(channel, pixel), /*embedded=*/true);
  });
}

std::string colour_text(const Format& format, const Colour& colour) {
  std::string text;
  for (const double value : colour) {
    text +=
        (text.empty() ? "(" : ", ") +
        (format.is_integer() ? fmt::format("{:.0f}", value) : fmt::format("{}", static_cast<float>(value)));
  }
  return text + ")";
}

}  // namespace ocltst::images
