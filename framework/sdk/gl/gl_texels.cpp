#include <CL/cl_half.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include <ocltst/sdk/gl_texels.hpp>

namespace ocltst {
namespace {

bool survives_a_kernel(const GlFormat& format, uint32_t bits) {
  if (format.kind == GlFormat::Kind::kSnorm) return bits != 1U << (8 * format.channel_size - 1);
  if (format.kind != GlFormat::Kind::kFloat) return true;
  if (format.has_depth() && bits > std::bit_cast<uint32_t>(1.0F)) return false;
  const uint32_t exponent = format.channel_size == 2 ? 0x7c00 : 0x7f800000;
  return (bits & exponent) != 0 && (bits & exponent) != exponent;
}

bool texels_match(const Texels& actual, const Texels& expected, size_t texel) {
  for (size_t channel = 0; channel < expected.format.channels; ++channel) {
    if (!channel_matches(expected, texel, channel, actual.bits(texel, channel))) return false;
  }
  return true;
}

std::string describe_texel(const Texels& texels, size_t texel) {
  std::string text = "(";
  for (size_t channel = 0; channel < texels.format.channels; ++channel) {
    text += fmt::format("{}0x{:0{}x}", channel == 0 ? "" : ", ", texels.bits(texel, channel),
                        2 * texels.format.channel_size);
  }
  return text + ")";
}

}  // namespace

Texels::Texels(GlFormat texel_format, Extent extent)
    : format(std::move(texel_format)), size(extent), bytes(size.count() * format.texel_size(), kPoison) {}

Texels Texels::random(const GlFormat& format, Extent size, Random& source) {
  Texels texels(format, size);
  const size_t unused_bits = 64 - 8 * format.channel_size;
  for (uint8_t* out = texels.bytes.data(); out != texels.bytes.data() + texels.bytes.size();) {
    std::array<uint32_t, 4> texel{};
    for (uint32_t* channel = texel.data(); channel != texel.data() + format.channels; ++channel) {
      do {
        *channel = source.next() >> unused_bits;
      } while (!survives_a_kernel(format, *channel) || std::find(texel.data(), channel, *channel) != channel);
      if (format.has_stencil() && channel != texel.data()) *channel &= 0xff;
      std::memcpy(out, channel, format.channel_size);
      out += format.channel_size;
    }
  }
  return texels;
}

Texels Texels::repeated(Extent extent) const {
  Texels texels(format, extent);
  const size_t step = format.texel_size();
  for (size_t at = 0; at < texels.bytes.size(); at += step)
    std::memcpy(&texels.bytes[at], bytes.data(), step);
  return texels;
}

uint32_t Texels::bits(size_t texel, size_t channel) const {
  static_assert(std::endian::native == std::endian::little);
  uint32_t found = 0;
  std::memcpy(&found, &bytes[(texel * format.channels + channel) * format.channel_size], format.channel_size);
  return found;
}

double Texels::value(size_t texel, size_t channel) const {
  const uint32_t raw = bits(texel, channel);
  if (format.type == GL_UNSIGNED_INT_24_8) return (raw >> 8) / double{0xffffff};
  const double range = std::ldexp(1.0, 8 * format.channel_size);
  const double as_signed = raw < range / 2 ? raw : raw - range;
  switch (format.kind) {
    case GlFormat::Kind::kUnorm:
      return raw / (range - 1);
    case GlFormat::Kind::kSnorm:
      return std::max(as_signed / (range / 2 - 1), -1.0);
    case GlFormat::Kind::kFloat:
      return format.channel_size == 2 ? cl_half_to_float(raw) : std::bit_cast<float>(raw);
    case GlFormat::Kind::kSigned:
      return as_signed;
    case GlFormat::Kind::kUnsigned:
      break;
  }
  return raw;
}

bool channel_matches(const Texels& expected, size_t texel, size_t channel, uint32_t bits) {
  const bool is_srgb = expected.format.cl.image_channel_order == CL_sRGBA && channel < 3;
  return std::abs(int64_t{bits} - expected.bits(texel, channel)) <= (is_srgb ? 1 : 0);
}

std::optional<TexelMismatch> compare_texels(const Texels& actual, const Texels& expected) {
  if (actual.size != expected.size || actual.format != expected.format) {
    throw std::invalid_argument("texels of different sizes or formats cannot be compared");
  }
  if (actual.bytes == expected.bytes) return std::nullopt;

  std::vector<bool> differs(expected.size.count());
  for (size_t texel = 0; texel < differs.size(); ++texel)
    differs[texel] = !texels_match(actual, expected, texel);
  const size_t first = std::find(differs.begin(), differs.end(), true) - differs.begin();
  if (first == differs.size()) return std::nullopt;

  const auto [width, height, depth] = expected.size;
  auto place = fmt::format("{}, {}", first % width, first / width % height);
  if (depth > 1) place += fmt::format(", {}", first / width / height);
  const auto got = describe_texel(actual, first);
  const bool is_poison = got == describe_texel(Texels(actual.format, {}), 0);
  auto message = fmt::format("{} of {} texels differ; first at ({}): expected {}, got {}{}",
                             std::count(differs.begin(), differs.end(), true), differs.size(), place,
                             describe_texel(expected, first), got, is_poison ? " (never written)" : "");
  return TexelMismatch{std::move(message), std::move(differs)};
}

}  // namespace ocltst
