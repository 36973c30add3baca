#include "sampling.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace ocltst::images {
namespace {

// The pixels that one coordinate selects. A position outside the image is the border.
struct Taps {
  std::array<int64_t, 2> position;
  double second_weight;
};

Taps taps_along(const SamplerMode& mode, double coordinate, int64_t size) {
  if (mode.addressing == CL_ADDRESS_REPEAT) coordinate -= std::floor(coordinate);
  if (mode.addressing == CL_ADDRESS_MIRRORED_REPEAT) {
    coordinate = std::abs(coordinate - 2 * std::rint(coordinate / 2));
  }
  const bool linear = mode.filter == CL_FILTER_LINEAR;
  const double u = coordinate * (mode.normalised ? size : 1) - (linear ? 0.5 : 0);
  const auto first = static_cast<int64_t>(std::floor(u));
  Taps taps{{first, first + (linear ? 1 : 0)}, linear ? u - first : 0};
  for (int64_t& position : taps.position) {
    if (mode.addressing == CL_ADDRESS_REPEAT) {
      position = (position + size) % size;
    } else if (mode.addressing != CL_ADDRESS_CLAMP) {
      position = std::clamp<int64_t>(position, 0, size - 1);
    }
  }
  return taps;
}

Colour pixel_or_border(const Picture& source, const std::array<int64_t, 3>& position) {
  Triple place{};
  for (size_t axis = 0; axis < 3; ++axis) {
    place[axis] = position[axis];
    if (place[axis] >= source.extent[axis]) {
      return border_colour(source.format);
    }
  }
  return decode(source.format, &source.expected[source.offset_of(place)]);
}

// In pixels. Most are inside or next to an edge, and the rest up to three images away.
float random_coordinate(const SamplerMode& mode, int64_t size, bool whole, Random& random) {
  const std::array<int64_t, 4> near_edges{-1, 0, size - 1, size};
  const uint64_t choice = mode.addressing == CL_ADDRESS_NONE ? 0 : random.next() % 4;
  const int64_t pixel = choice < 2    ? random.between<int64_t>(0, size - 1)
                        : choice == 2 ? near_edges[random.next() % 4]
                                      : random.between<int64_t>(-3 * size, 4 * size);
  if (whole) return pixel;
  if (mode.is_exact() && random.next() % 2 == 0) {
    // Either end of the pixel. Just below 0 there are only denormals, which may be flushed.
    return random.next() % 2 == 0 || pixel == -1 ? pixel : std::nextafter(pixel + 1.0F, -INFINITY);
  }
  const float u = pixel + std::array{0.125F, 0.25F, 0.75F, 0.875F}[random.next() % 4];
  // With no addressing, a filter must not reach outside.
  const bool confined = mode.addressing == CL_ADDRESS_NONE && mode.filter == CL_FILTER_LINEAR;
  return confined ? std::clamp(u, 0.75F, size - 0.75F) : u;
}

}  // namespace

std::vector<SamplerMode> sampler_modes() {
  const std::pair<const char*, cl_addressing_mode> addressings[] = {{"none", CL_ADDRESS_NONE},
                                                                    {"edge", CL_ADDRESS_CLAMP_TO_EDGE},
                                                                    {"border", CL_ADDRESS_CLAMP},
                                                                    {"repeat", CL_ADDRESS_REPEAT},
                                                                    {"mirror", CL_ADDRESS_MIRRORED_REPEAT}};
  std::vector<SamplerMode> modes;
  for (const bool linear : {false, true}) {
    for (const bool normalised : {false, true}) {
      for (const auto& [name, addressing] : std::span(addressings).first(normalised ? 5 : 3)) {
        modes.push_back(
            {fmt::format("{}{}_{}", normalised ? "normalised_" : "", linear ? "linear" : "nearest", name),
             normalised, addressing, cl_filter_mode(linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST)});
      }
    }
  }
  return modes;
}

std::vector<cl_float4> sample_points(const Picture& of, const SamplerMode& mode, bool whole, Random& random) {
  std::vector<cl_float4> points(200);
  for (cl_float4& point : points) {
    for (size_t axis = 0; axis < of.type.dimensions; ++axis) {
      point.s[axis] = random_coordinate(mode, of.extent[axis], whole, random);
      if (mode.normalised) point.s[axis] /= of.extent[axis];
    }
    // A layer is never normalised, and always clamped. Editions differ on how a tie rounds.
    if (!of.type.layered) continue;
    point.s[2] = random.between<int64_t>(-2, of.extent[2] + 1);
    if (!whole) point.s[2] += random.between(-0.4F, 0.4F);
  }
  return points;
}

Sample sample(const Picture& source, const SamplerMode& mode, const cl_float4& point) {
  std::array<Taps, 3> taps{};
  for (size_t axis = 0; axis < source.type.dimensions; ++axis) {
    taps[axis] = taps_along(mode, point.s[axis], source.extent[axis]);
  }
  if (source.type.layered)
    taps[2].position.fill(std::clamp<int64_t>(std::rint(point.s[2]), 0, source.extent[2] - 1));

  Colour least = pixel_or_border(source, {taps[0].position[0], taps[1].position[0], taps[2].position[0]});
  if (mode.filter == CL_FILTER_NEAREST) return {least, {}};
  Colour most = least;
  Sample mixed{};
  for (unsigned corner = 0; corner < 1U << source.type.dimensions; ++corner) {
    std::array<int64_t, 3> position{};
    double weight = 1;
    for (size_t axis = 0; axis < 3; ++axis) {
      const unsigned side = corner >> axis & 1;
      position[axis] = taps[axis].position[side];
      weight *= side == 1 ? taps[axis].second_weight : 1 - taps[axis].second_weight;
    }
    const Colour colour = pixel_or_border(source, position);
    for (size_t i = 0; i < colour.size(); ++i) {
      mixed.colour[i] += weight * colour[i];
      least[i] = std::min(least[i], colour[i]);
      most[i] = std::max(most[i], colour[i]);
      mixed.spread[i] = most[i] - least[i];
    }
  }
  return mixed;
}

}  // namespace ocltst::images
