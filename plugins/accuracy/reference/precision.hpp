// The floating-point types, and what a device promises of one.
#pragma once

#include <ocltst/clc/types.hpp>
#include <ocltst/sdk/lane_bits.hpp>

namespace accuracy {

enum class Precision { kFloat, kDouble, kHalf };

constexpr clc::Type type_of(Precision precision) {
  return precision == Precision::kFloat    ? clc::kFloat
         : precision == Precision::kDouble ? clc::kDouble
                                           : clc::kHalf;
}

constexpr ocltst::RealFormat format_of(Precision precision) { return ocltst::format_of(type_of(precision)); }

// The nearest number of that precision.
inline double narrow(double value, Precision precision) {
  return ocltst::real_of(type_of(precision), ocltst::nearest_bits(type_of(precision), value));
}

// What holds for one precision, on a device and under the options of a build.
struct Arithmetic {
  Precision precision = Precision::kFloat;
  bool embedded = false;
  bool flushes = false;
  bool toward_zero = false;
  bool has_inf_nan = true;
  bool relaxed = false;            // -cl-unsafe-math-optimizations
  bool divides_correctly = false;  // -cl-fp32-correctly-rounded-divide-sqrt
};

}  // namespace accuracy
