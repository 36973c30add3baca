#include "inputs.hpp"

#include <bit>
#include <climits>
#include <cmath>
#include <numbers>
#include <random>

#include "vectorised.hpp"

namespace accuracy {
namespace {

ACCURACY_VECTORISED void spread_floats(double* floats, uint32_t first, uint32_t shift, uint32_t seed) {
  for (uint32_t i = 0; i < kBlock; ++i) {
    const uint32_t index = first + i;
    floats[i] =
        std::bit_cast<float>(index << shift | ((index ^ seed) * 0x9e3779b9U >> 7 & ((1U << shift) - 1)));
  }
}

// Every combination is tried, so more arguments get fewer values each.
template <class T>
std::vector<double> edge_values(size_t arity, Precision precision) {
  const ocltst::RealFormat format = format_of(precision);
  const T largest = format.largest, least_normal = format.least_normal;
  const T epsilon = std::ldexp(T{1}, 1 - format.digits), least = least_normal * epsilon;
  const T whole = 1 / epsilon;  // From here on, all numbers are whole.
  constexpr T kPi = std::numbers::pi_v<T>;
  std::vector<T> sizes = {0, least, least_normal, 1, 1 + epsilon, largest, INFINITY};
  if (arity <= 2) {
    sizes.insert(sizes.end(), {least_normal - least, epsilon / 2, 0.5, 1 - epsilon / 2, 1.5, 2, 3, 1000,
                               whole + 1, 2 * whole, std::sqrt(largest)});
  }
  if (arity == 1) {
    const auto add_around = [&](T middle) {
      sizes.insert(sizes.end(), {std::nextafter(middle, T{0}), middle, std::nextafter(middle, largest)});
    };
    for (const T number : {0.25, 0.5, 0.75, 1.5, 2.0, 2.5, 3.0, 9.0, 10.0, 0x1p16, 0x1p31, 0x1p63})
      add_around(number);
    for (const T number : {kPi / 4, kPi / 2, kPi, 3 * kPi / 2, 2 * kPi, 100 * kPi, whole / 2, whole})
      add_around(number);
    for (const T end : {largest, least_normal, least}) {
      for (const T exponent : {std::log(end), std::log2(end), std::log10(end)})
        add_around(std::abs(exponent));
    }
    add_around(std::log(largest) + std::numbers::ln2_v<T>);  // Where sinh and cosh overflow.
  }
  std::vector<double> values = {NAN};
  for (const T size : sizes) values.insert(values.end(), {narrow(size, precision), narrow(-size, precision)});
  return values;
}

// One lane outside a function's range would leave the whole vector undefined.
double within_range(const Function& function, double x) {
  const double largest = function.largest_x();
  return std::isfinite(x) && std::abs(x) > largest ? std::fmod(x, largest) : x;
}

// Only the engine's own output is used, which is the same in every standard library.
class Sample {
 public:
  Sample(Precision precision, uint64_t seed) : precision_(precision), engine_(seed) {}

  // Random bits alone would mostly be too large or too small to reach a function's real work.
  Arguments next(size_t kind) {
    if (kind == 0) return {any(), any(), any()};
    if (kind == 1) return {sized(-12, 10), sized(-12, 10), sized(-12, 10)};
    if (kind == 2) return {sized(-3, 4), sized(-3, 4), sized(-3, 4)};
    // Near 1, with a power that makes much of the difference, and a sum that cancels.
    const int closeness = between(1, format_of(precision_).digits - 1);
    const double x = narrow(1 + sized(-closeness, -closeness));
    const double y = sized(closeness - 4, closeness + 8);
    return {x, y, narrow(-x * y)};
  }

  int between(int least, int most) { return least + static_cast<int>(engine_() % (most - least + 1)); }

 private:
  double narrow(double value) const { return accuracy::narrow(value, precision_); }

  // No signalling NaN, which a device need not support.
  double any() {
    const double value = ocltst::real_of(type_of(precision_), engine_());
    return std::isnan(value) ? NAN : value;
  }

  double sized(int least_exponent, int most_exponent) {
    const auto one_to_two = std::bit_cast<double>((engine_() & 0x800fffffffffffff) | 0x3ff0000000000000);
    return narrow(std::ldexp(one_to_two, between(least_exponent, most_exponent)));
  }

  Precision precision_;
  std::mt19937_64 engine_;
};

}  // namespace

void Spread::fill(Block& block, size_t offset) const {
  spread_floats(block.x.data(), first + offset, shift, seed);
}

Inputs edge_inputs(const Function& function, Precision precision) {
  const auto xs =
      (precision == Precision::kDouble ? edge_values<double> : edge_values<float>)(function.arity, precision);
  const std::vector<double> unused = {0};
  std::vector<double> integers = {0,    1,    -1,  2,    -2,   3,     -3,    127,  -126,    128,
                                  -149, -150, 277, -278, 1023, -1074, -1075, 2098, INT_MAX, INT_MIN};
  if (precision == Precision::kHalf) integers.insert(integers.end(), {15, -14, 16, -24, -25, 39, 40, -41});
  Inputs inputs{.special = true};
  for (const double x : xs) {
    for (const double y : function.arity < 2 ? unused : function.has(kIntegerY) ? integers : xs) {
      for (const double z : function.arity < 3 ? unused : xs)
        inputs.listed.push_back({within_range(function, x), y, z});
    }
  }
  inputs.count = inputs.listed.size();
  return inputs;
}

Inputs random_inputs(const Function& function, Precision precision, size_t count, uint64_t seed) {
  Sample sample(precision, seed);
  const int past_all_exponents = precision == Precision::kHalf    ? 50
                                 : precision == Precision::kFloat ? 300
                                                                  : 2200;
  Inputs inputs{count, std::vector<Arguments>(count)};
  for (size_t i = 0; i < count; ++i) {
    Arguments& at = inputs.listed[i] = sample.next(i % 4);
    if (function.has(kIntegerY)) {
      const int most = i / 4 % 2 == 0 ? 20 : past_all_exponents;
      at[1] = sample.between(-most, most);
    }
    at[0] = within_range(function, at[0]);
    std::fill(at.begin() + function.arity, at.end(), 0);
  }
  return inputs;
}

Inputs all_halves() {
  constexpr size_t kOddStep = 40503;
  Inputs inputs{kAllHalves, std::vector<Arguments>(kAllHalves)};
  for (size_t i = 0; i < kAllHalves; ++i) inputs.listed[i][0] = cl_half_to_float(i * kOddStep % kAllHalves);
  return inputs;
}

}  // namespace accuracy
