// OpenCL C, "Explicit Conversions".
#pragma once

#include <optional>
#include <string>

#include "arithmetic.hpp"
#include "value.hpp"

namespace clc {

enum class Rounding { kDefault, kNearest, kToZero, kUp, kDown };

inline constexpr std::array kRoundings{Rounding::kDefault, Rounding::kNearest, Rounding::kToZero,
                                       Rounding::kUp, Rounding::kDown};

// "" or "_rte"
const char* suffix_of(Rounding rounding);

Exact value_of(Type type, Wide lane);

// The lane for `value`, rounded once. By default that is to the nearest for floating point, and toward zero
// for an integer. An integer wraps, and `value` must fit in a Wide for it.
Wide rounded(Type type, Exact value, Rounding rounding = Rounding::kDefault);

// With the defaults, it is also what a cast does to a scalar.
struct Conversion {
  // "convert_int4_sat_rte"
  std::string name() const;

  // Nothing if the result is undefined, or up to the device.
  std::optional<Wide> lane(Type from, Wide argument, const Arithmetic& device) const;
  std::optional<Value> operator()(const Value& argument, const Arithmetic& device) const;

  Type to;
  bool saturates = false;  // Only to integers.
  Rounding rounding = Rounding::kDefault;
};

}  // namespace clc
