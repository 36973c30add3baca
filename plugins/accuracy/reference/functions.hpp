// The math functions: how a kernel calls each, its limits, and its two references.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <limits>
#include <string_view>
#include <vector>

#include "precision.hpp"

namespace accuracy {

// Halves, floats and integers are held as doubles, which loses nothing.
using Arguments = std::array<double, 3>;

// The infinitely precise result, rounded to odd. So it compares with any double, or with any point a few
// bits finer, as the precise one would, and it equals one only if that does.
using Exact = std::function<long double(const Arguments&, Precision)>;
static_assert(std::numeric_limits<long double>::digits >= 64);

constexpr size_t kBlock = 256;

// What the fast reference takes at a time. It is for floats or halves, and good to a thousandth of their ulp.
struct Block {
  alignas(64) std::array<double, kBlock> x;
  alignas(64) std::array<double, kBlock> y;
  alignas(64) std::array<double, kBlock> z;
  alignas(64) std::array<double, kBlock> reference;
  size_t lanes;  // Of the vector instructions to use.
  Precision precision = Precision::kFloat;
};
using Fast = void (*)(Block&);

// In ulps.
constexpr double kRounded = 0.5;  // Correctly rounded, which for "0 ulp" means exact.
constexpr double kUnlimited = std::numeric_limits<double>::infinity();  // Only special values are defined.
constexpr double kUntested = -1;                                        // Absent, or any value is allowed.

struct HalfLimits {
  double full = kUntested;
  double embedded = kUntested;
};

struct Limits {
  double full;
  double embedded;
  double doubles;
  HalfLimits halves{};
};

enum Trait : unsigned {
  kIntegerY = 1 << 0,
  kAnyZero = 1 << 1,          // A zero may have either sign.
  kLooseAtZero = 1 << 2,      // Its value at zero is exact, but not prescribed.
  kOneAtOne = 1 << 3,         // 1 is prescribed for x = 1.
  kDeviceRounding = 1 << 4,   // It rounds toward zero if the device does.
  kBasic = 1 << 5,            // In the embedded profile a zero may always be positive.
  kMayFlush = 1 << 6,         // Whatever the device says of denormals.
  kSmallAngles = 1 << 7,      // Defined up to 2^16.
  kRoundsOnRequest = 1 << 8,  // By -cl-fp32-correctly-rounded-divide-sqrt.
  kNative = 1 << 9,           // Its limit is only advice.
  kLooseHalves = 1 << 10,     // So is this one's, for halves.
  kZeroAtPoles = 1 << 11,     // Where it is 0, the argument is a special one.
};

struct Function {
  bool has(Trait trait) const { return (traits & trait) != 0; }
  // No result is wrong for a finite x beyond this.
  double largest_x() const { return has(kSmallAngles) ? 0x1p16 : kUnlimited; }

  std::string_view name;
  size_t arity;
  Limits limits;
  Exact exact;
  Fast fast;  // May be null.
  unsigned traits = 0;
  std::string_view expression{};  // For apply.cl. Empty: the name, called with x, y and z.
  // Whether the specification allows this result too.
  bool (*also)(const Arguments&, double actual, const Arithmetic&) = nullptr;
};

// Sub-test numbers follow this order.
const std::vector<Function>& functions();
const std::vector<Function>& native_functions();
// x * y + z
const Function& multiply_add();

}  // namespace accuracy
