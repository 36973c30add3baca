// The bits of one lane of an ElementType, and the number that they stand for.
#pragma once

#include <CL/cl_half.h>

#include <bit>
#include <cfloat>
#include <cstdint>
#include <cstring>

#include "element.hpp"

namespace ocltst {

static_assert(std::endian::native == std::endian::little, "a lane is copied as the low bytes of its bits");

inline uint64_t load_lane(ElementType type, const uint8_t* lane) {
  uint64_t bits = 0;
  std::memcpy(&bits, lane, type.lane_size);
  return bits;
}

// For a signed integer.
constexpr int64_t signed_value(ElementType type, uint64_t bits) {
  return static_cast<int64_t>((bits ^ type.sign_bit()) - type.sign_bit());
}

// The rest are for half, float and double.
struct RealFormat {
  int digits;
  double least_normal;
  double largest;
};

constexpr RealFormat format_of(ElementType type) {
  if (type.lane_size == 2) return {11, 0x1p-14, 65504};
  return type.lane_size == 4 ? RealFormat{FLT_MANT_DIG, FLT_MIN, FLT_MAX}
                             : RealFormat{DBL_MANT_DIG, DBL_MIN, DBL_MAX};
}

inline double real_of(ElementType type, uint64_t bits) {
  if (type.lane_size == 2) return cl_half_to_float(bits);
  return type.lane_size == 4 ? std::bit_cast<float>(static_cast<uint32_t>(bits))
                             : std::bit_cast<double>(bits);
}

inline uint64_t nearest_bits(ElementType type, double real) {
  if (type.lane_size == 2) return cl_half_from_double(real, CL_HALF_RTE);
  return type.lane_size == 4 ? std::bit_cast<uint32_t>(static_cast<float>(real))
                             : std::bit_cast<uint64_t>(real);
}

}  // namespace ocltst
