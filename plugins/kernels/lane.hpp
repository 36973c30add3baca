// The scalar types of OpenCL C. They are told apart at run time, which keeps the module small.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <ocltst/sdk/opencl.hpp>
#include <ocltst/sdk/random.hpp>

// Holds any integer of OpenCL C, and sums of them.
__extension__ using Wide = __int128;

// A scalar type of OpenCL C.
struct Lane {
  const char* label;
  ocltst::ElementType type;

  size_t size() const { return type.lane_size; }
  int bits() const { return 8 * size(); }
  bool is_float() const { return type.kind == ocltst::ElementType::kFloat; }
  bool is_signed() const { return type.kind == ocltst::ElementType::kSigned; }
  // "int", "int4"
  std::string vector_name(size_t width) const;
  // Turns floating-point lanes into normal numbers, which no device may change in passing.
  void make_normal(ocltst::Bytes& bytes) const;

  // The rest take the lane as an integer. For floating point, that is its bits.
  Wide least() const { return is_signed() ? -(Wide{1} << (bits() - 1)) : 0; }
  Wide most() const { return least() + (Wide{1} << bits()) - 1; }
  Wide wrap(Wide value) const { return ((value - least()) & (most() - least())) + least(); }
  Wide saturate(Wide value) const { return std::clamp(value, least(), most()); }
  ocltst::Bytes pack(const std::vector<Wide>& values) const;
  std::vector<Wide> unpack(const ocltst::Bytes& bytes) const;
  // Small and large values are equally likely.
  Wide draw(ocltst::Random& random) const;
};

inline constexpr Lane kChar{"char", ocltst::element_type<cl_char>};
inline constexpr Lane kUchar{"uchar", ocltst::element_type<cl_uchar>};
inline constexpr Lane kShort{"short", ocltst::element_type<cl_short>};
inline constexpr Lane kUshort{"ushort", ocltst::element_type<cl_ushort>};
inline constexpr Lane kInt{"int", ocltst::element_type<cl_int>};
inline constexpr Lane kUint{"uint", ocltst::element_type<cl_uint>};
inline constexpr Lane kLong{"long", ocltst::element_type<cl_long>};
inline constexpr Lane kUlong{"ulong", ocltst::element_type<cl_ulong>};
inline constexpr Lane kFloat{"float", ocltst::element_type<cl_float>};
inline constexpr Lane kDouble{"double", ocltst::element_type<cl_double>};

inline constexpr std::array kIntegerLanes{kChar, kUchar, kShort, kUshort, kInt, kUint, kLong, kUlong};
inline constexpr std::array kAllLanes{kChar, kUchar, kShort, kUshort, kInt,
                                      kUint, kLong,  kUlong, kFloat,  kDouble};
inline constexpr std::array<size_t, 6> kWidths{1, 2, 3, 4, 8, 16};
// How many values a test of every width takes: each width divides it.
inline constexpr size_t kValueCount = 48 * 32;
// In the order in which the kernels number them.
inline constexpr std::array kRoundings{"", "_rte", "_rtz", "_rtp", "_rtn"};
