// The scalar and vector types of OpenCL C. They are told apart at run time, which keeps modules small.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include <ocltst/sdk/element.hpp>
#include <ocltst/sdk/random.hpp>

namespace clc {

using Type = ocltst::ElementType;

inline constexpr Type kChar{Type::kSigned, 1};
inline constexpr Type kUchar{Type::kUnsigned, 1};
inline constexpr Type kShort{Type::kSigned, 2};
inline constexpr Type kUshort{Type::kUnsigned, 2};
inline constexpr Type kInt{Type::kSigned, 4};
inline constexpr Type kUint{Type::kUnsigned, 4};
inline constexpr Type kLong{Type::kSigned, 8};
inline constexpr Type kUlong{Type::kUnsigned, 8};
inline constexpr Type kHalf{Type::kFloat, 2};
inline constexpr Type kFloat{Type::kFloat, 4};
inline constexpr Type kDouble{Type::kFloat, 8};

inline constexpr std::array kIntegers{kChar, kUchar, kShort, kUshort, kInt, kUint, kLong, kUlong};
inline constexpr std::array kReals{kHalf, kFloat, kDouble};
// All but half, which takes an extension.
inline constexpr std::array kCoreScalars{kChar, kUchar, kShort, kUshort, kInt,
                                         kUint, kLong,  kUlong, kFloat,  kDouble};

// With as many lanes, of the same size.
constexpr Type unsigned_of(Type type) { return {Type::kUnsigned, type.lane_size, type.lanes}; }
constexpr Type signed_of(Type type) { return {Type::kSigned, type.lane_size, type.lanes}; }
// What a comparison gives.
constexpr Type relational_of(Type type) { return type.lanes == 1 ? kInt : signed_of(type); }

// What a source must enable to compute in the type, or "". Requirements::has_type() says whether it can.
constexpr std::string_view extension_for(Type type) {
  return type.lane() == kHalf ? "cl_khr_fp16" : type.lane() == kDouble ? "cl_khr_fp64" : "";
}

// One lane as a number: an integer's value, or the bits of a floating-point one. It also holds sums of them.
__extension__ using Wide = __int128;

constexpr Wide least(Type type) { return type.is_signed() ? -(Wide{1} << (type.bits() - 1)) : 0; }
constexpr Wide most(Type type) { return least(type) + (Wide{1} << type.bits()) - 1; }
constexpr bool fits(Type type, Wide value) { return value >= least(type) && value <= most(type); }
constexpr Wide saturate(Type type, Wide value) { return std::clamp(value, least(type), most(type)); }
constexpr uint64_t bits_of(Type type, Wide value) { return static_cast<uint64_t>(value) & type.lane_mask(); }
// The lane that has the low bits of `value`.
constexpr Wide wrap(Type type, Wide value) {
  const Wide flip = -least(type);
  return (bits_of(type, value) ^ flip) - flip;
}

// Lanes with no padding.
ocltst::Bytes pack(Type type, const std::vector<Wide>& lanes);
std::vector<Wide> unpack(Type type, const ocltst::Bytes& bytes);

// Turns floating-point lanes into normal numbers, which no device may change in passing.
void make_normal(Type type, ocltst::Bytes& bytes);

// Small and large integers are equally likely.
inline Wide draw(Type type, ocltst::Random& random) {
  const Wide value = wrap(type, random.next());
  return random.next() % 2 ? value : value >> random.next() % type.bits();
}

}  // namespace clc
