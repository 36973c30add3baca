// OpenCL C, "ULP Values for Single-Precision Built-in Math Functions With Unsafe Math Optimizations".
#pragma once

#include <cmath>
#include <string_view>

#include "functions.hpp"

namespace accuracy {

// The results that a computation may give.
struct Range {
  constexpr Range(double only) : low(only), high(only) {}
  constexpr Range(double least, double most) : low(least), high(most) {}

  // NaN too. That is so outside a function's domain, and where a step of it overflows.
  bool is_anything() const { return std::isinf(high); }
  bool holds(double value) const { return is_anything() || (value >= low && value <= high); }

  double low;
  double high;
};

class RelaxedMath;

// A result is allowed if it is within the limit, or in the range.
struct RelaxedRule {
  Range range(const Arguments& at, bool embedded) const;

  std::array<std::string_view, 3> names;
  double limit;           // In ulps. 0: as without the option.
  std::string_view text;  // Of the range. It follows the limit in a message.
  Range (*formula)(const RelaxedMath&, double x, double y);
};

// Null for a function that keeps its usual limit.
const RelaxedRule* relaxed_rule_of(const Function& function);

}  // namespace accuracy
