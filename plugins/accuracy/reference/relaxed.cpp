// A derived implementation is followed step by step in interval arithmetic, with each step as far off as the
// table allows. The steps are in doubles, whose own errors are a billionth of a float's ulp.
#include "relaxed.hpp"

#include <algorithm>
#include <cfloat>
#include <numbers>

namespace accuracy {
namespace {

using std::numbers::pi;

constexpr Range kAnything{-HUGE_VAL, HUGE_VAL};
constexpr double kNotDerived = 8192;
constexpr double kPiFloat = std::numbers::pi_v<float>;
constexpr double kOneOverPiFloat = std::numbers::inv_pi_v<float>;

double least_size(Range r) { return r.holds(0) ? 0 : std::min(std::abs(r.low), std::abs(r.high)); }
double most_size(Range r) { return std::max(std::abs(r.low), std::abs(r.high)); }

Range hull(std::initializer_list<double> values) {
  if (std::ranges::any_of(values, [](double value) { return !std::isfinite(value); })) return kAnything;
  return {std::min(values), std::max(values)};
}

Range either(Range a, Range b) { return hull({a.low, a.high, b.low, b.high}); }

// Denormals may be flushed.
Range off_by(Range r, double error) {
  const double low = r.low - error, high = r.high + error;
  const bool fits = low >= -FLT_MAX && high <= FLT_MAX;
  if (!fits) return kAnything;
  return {low > 0 && low < FLT_MIN ? 0 : low, high < 0 && high > -FLT_MIN ? 0 : high};
}

Range off_by_ulps(Range r, double ulps) {
  if (r.is_anything()) return r;
  return off_by(r, ulps * std::ldexp(FLT_EPSILON, std::ilogb(std::max<double>(most_size(r), FLT_MIN))));
}

// For a function that only rises or only falls.
Range mapped(double (*function)(double), Range x) {
  return x.is_anything() ? x : hull({function(x.low), function(x.high)});
}

// A whole ulp covers fusing, and rounding toward zero.
Range operator-(Range x) { return {-x.high, -x.low}; }
Range operator+(Range x, Range y) { return off_by_ulps(hull({x.low + y.low, x.high + y.high}), 1); }
Range operator-(Range x, Range y) { return x + -y; }
Range operator*(Range x, Range y) {
  return off_by_ulps(hull({x.low * y.low, x.low * y.high, x.high * y.low, x.high * y.high}), 1);
}

Range if_within(double x, double largest, Range result) {
  return std::abs(x) <= largest ? result : kAnything;
}

// For sines and cosines, whose slope is at most 1.
Range wave(double (*function)(double), Range x) {
  if (most_size(x) > pi) return kAnything;
  return off_by(function(x.low), x.high - x.low + 0x1p-11);
}

Range inverse_angle(double (*function)(double), Range x) { return off_by_ulps(mapped(function, x), 4096); }

}  // namespace

// The steps whose errors depend on the profile.
class RelaxedMath {
 public:
  explicit RelaxedMath(bool embedded) : ulps_(embedded ? 4 : 3), division_ulps_(embedded ? 3 : 2.5) {}

  Range divide(Range x, Range y) const {
    const auto in_domain = [](Range r) { return least_size(r) >= 0x1p-62 && most_size(r) <= 0x1p62; };
    if (!in_domain(x) || !in_domain(y)) return kAnything;
    return off_by_ulps(hull({x.low / y.low, x.low / y.high, x.high / y.low, x.high / y.high}),
                       division_ulps_);
  }

  Range reciprocal(Range x) const {
    if (least_size(x) < 0x1p-126 || most_size(x) > 0x1p126) return kAnything;
    return off_by_ulps(hull({1 / x.low, 1 / x.high}), division_ulps_);
  }

  Range sqrt(Range x) const { return off_by_ulps(mapped(::sqrt, x), ulps_); }

  Range exponential(double (*function)(double), Range x) const {
    return off_by_ulps(mapped(function, x), ulps_ + std::floor(2 * most_size(x)));
  }
  Range exp(Range x) const { return exponential(::exp, x); }
  Range exp2(Range x) const { return exponential(::exp2, x); }

  Range logarithm(double (*function)(double), Range x) const {
    const Range exact = mapped(function, x);
    const Range relative = off_by_ulps(exact, ulps_), absolute = off_by(exact, 0x1p-21);
    if (x.high < 0.5 || x.low > 2) return relative;
    return x.low >= 0.5 && x.high <= 2 ? absolute : either(relative, absolute);
  }
  Range log(Range x) const { return logarithm(::log, x); }
  Range log2(Range x) const { return logarithm(::log2, x); }

  Range tan(Range x) const { return wave(::sin, x) * reciprocal(wave(::cos, x)); }

  Range atan2(double y, double x) const {
    const Range angle = inverse_angle(::atan, divide(y, x));
    return x > 0 ? angle : angle + std::copysign(kPiFloat, y);
  }

  // An integer y may be rounded to a float on its way.
  Range pow(double x, double y) const {
    if (x == 0) return y == 0 ? kAnything : 0;
    const Range size = exp2(hull({y, static_cast<float>(y)}) * log2(std::abs(x)));
    return x < 0 && std::fmod(y, 2) != 0 ? -size : size;
  }

  Range rootn(double x, double n) const {
    if (x == 0) return 0;
    const Range size = exp2(divide(log2(std::abs(x)), hull({n, static_cast<float>(n)})));
    return x < 0 ? -size : size;
  }

 private:
  double ulps_;
  double division_ulps_;
};

namespace {

bool is_near_zero(double x) { return std::abs(x) <= 0x1p-10; }

// The table multiplies by M_PI_F for acospi and asinpi, where it must mean M_1_PI_F.
// clang-format off
#define FORMULA(range) \
  []([[maybe_unused]] const RelaxedMath& m, double x, [[maybe_unused]] double y) -> Range { return range; }
constexpr RelaxedRule kRelaxedRules[] = {
  {{"divide", "native_divide"}, 0, " for arguments from 2^-62 to 2^62", FORMULA(m.divide(x, y))},
  {{"reciprocal", "native_recip"}, 0, " for arguments from 2^-126 to 2^126", FORMULA(m.reciprocal(x))},
  {{"acos"}, 4096, "", nullptr},
  {{"asin"}, 4096, "", nullptr},
  {{"atan"}, 4096, "", nullptr},
  {{"acosh"}, kNotDerived, ", or the error of log(x + sqrt(x * x - 1))", FORMULA(m.log(x + m.sqrt(Range(x) * x - 1)))},
  {{"acospi"}, kNotDerived, ", or the error of acos(x) * M_1_PI_F", FORMULA(inverse_angle(::acos, x) * kOneOverPiFloat)},
  {{"asinh"}, kNotDerived, ", or the error of log(x + sqrt(x * x + 1))", FORMULA(m.log(x + m.sqrt(Range(x) * x + 1)))},
  {{"asinpi"}, kNotDerived, ", or the error of asin(x) * M_1_PI_F", FORMULA(inverse_angle(::asin, x) * kOneOverPiFloat)},
  {{"atan2"}, kNotDerived, ", or the error of atan(y / x)", FORMULA(m.atan2(x, y))},
  {{"atan2pi"}, kNotDerived, ", or the error of atan2(y, x) * M_1_PI_F",
   FORMULA(either(m.atan2(x, y), off_by_ulps(std::atan2(x, y), kNotDerived)) * kOneOverPiFloat)},
  {{"atanh"}, kNotDerived, ", or beyond 2^-10 the error of 0.5f * log((1 + x) / (1 - x))",
   FORMULA(is_near_zero(x) ? x : 0.5 * m.log(m.divide(1 + Range(x), 1 - Range(x))))},
  {{"atanpi"}, kNotDerived, ", or the error of atan(x) * M_1_PI_F", FORMULA(inverse_angle(::atan, x) * kOneOverPiFloat)},
  {{"cbrt"}, kNotDerived, ", or the error of rootn(x, 3)", FORMULA(m.rootn(x, 3))},
  {{"cos", "sincos_cosine", "native_cos"}, 0, ", or 2^-11, from -pi to pi", FORMULA(wave(::cos, x))},
  {{"cosh"}, kNotDerived, ", or the error of 0.5f * (exp(x) + exp(-x)), from -88 to 88",
   FORMULA(if_within(x, 88, 0.5 * (m.exp(x) + m.exp(-x))))},
  {{"cospi"}, 0, ", or 2^-11, from -1 to 1", FORMULA(wave(::cos, x * pi))},
  {{"exp", "native_exp"}, 0, ", and floor(fabs(2 * x)) more", FORMULA(m.exp(x))},
  {{"exp10", "native_exp10"}, kNotDerived, ", or the error of exp2(x * log2(10))", FORMULA(m.exp2(x * m.log2(10)))},
  {{"exp2", "native_exp2"}, 0, ", and floor(fabs(2 * x)) more", FORMULA(m.exp2(x))},
  {{"expm1"}, kNotDerived, ", or the error of exp(x) - 1", FORMULA(m.exp(x) - 1)},
  {{"log", "native_log"}, 0, ", or 2^-21 from 0.5 to 2", FORMULA(m.log(x))},
  {{"log10", "native_log10"}, 0, ", or 2^-21 from 0.5 to 2", FORMULA(m.logarithm(::log10, x))},
  {{"log1p"}, kNotDerived, ", or the error of log(x + 1)", FORMULA(m.log(Range(x) + 1))},
  {{"log2", "native_log2"}, 0, ", or 2^-21 from 0.5 to 2", FORMULA(m.log2(x))},
  {{"pow"}, kNotDerived, ", or the error of exp2(y * log2(fabs(x)))",
   FORMULA(x < 0 ? if_within(y, 0x1p24, m.pow(x, y)) : m.pow(x, y))},
  {{"pown", "powr", "native_powr"}, kNotDerived, ", or the error of exp2(y * log2(fabs(x)))", FORMULA(m.pow(x, y))},
  {{"rootn"}, kNotDerived, ", or the error of exp2(log2(fabs(x)) / y)", FORMULA(m.rootn(x, y))},
  {{"sin", "sincos", "native_sin"}, 0, ", or 2^-11, from -pi to pi", FORMULA(wave(::sin, x))},
  {{"sinh"}, kNotDerived, ", or beyond 2^-10 the error of 0.5f * (exp(x) - exp(-x)), from -88 to 88",
   FORMULA(is_near_zero(x) ? x : if_within(x, 88, 0.5 * (m.exp(x) - m.exp(-x))))},
  {{"sinpi"}, 0, ", or 2^-11, from -1 to 1", FORMULA(wave(::sin, x * pi))},
  {{"tan", "native_tan"}, kNotDerived, ", or the error of sin(x) * (1 / cos(x))", FORMULA(m.tan(x))},
  {{"tanh"}, kNotDerived, ", or beyond 2^-10 the error of (exp(x) - exp(-x)) / (exp(x) + exp(-x))",
   FORMULA(is_near_zero(x) ? x : m.divide(m.exp(x) - m.exp(-x), m.exp(x) + m.exp(-x)))},
  {{"tanpi"}, kNotDerived, ", or the error of tan(x * M_PI_F)",
   FORMULA(either(m.tan(Range(x) * kPiFloat), off_by_ulps(mapped(::tan, Range(x) * kPiFloat), kNotDerived)))},
};
#undef FORMULA
// clang-format on

}  // namespace

Range RelaxedRule::range(const Arguments& at, bool embedded) const {
  constexpr Range kNothing{1, 0};
  return formula == nullptr ? kNothing : formula(RelaxedMath(embedded), at[0], at[1]);
}

const RelaxedRule* relaxed_rule_of(const Function& function) {
  const auto found = std::ranges::find_if(kRelaxedRules, [&](const RelaxedRule& rule) {
    return std::ranges::count(rule.names, function.name) > 0;
  });
  return found == std::end(kRelaxedRules) ? nullptr : found;
}

}  // namespace accuracy
