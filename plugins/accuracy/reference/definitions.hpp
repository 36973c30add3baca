// For the table: the functions that MPFR or SLEEF lacks, or defines otherwise than OpenCL C does.
#pragma once

#include <algorithm>
#include <cfloat>
#include <climits>
#include <cmath>
#include <numbers>

#include <ocltst/clc/conversions.hpp>

#include "exact.hpp"
#include "vectorised.hpp"

// In double arithmetic. Those that the table calls `plain` make no rounding error.
namespace accuracy::scalar {

inline double add(double x, double y) { return x + y; }
inline double subtract(double x, double y) { return x - y; }
inline double multiply(double x, double y) { return x * y; }
inline double divide(double x, double y) { return x / y; }
inline double reciprocal(double x) { return 1 / x; }
inline double rsqrt(double x) { return 1 / std::sqrt(x); }
inline double nan(double /*code*/) { return NAN; }
inline double ldexp(double x, double n) { return std::ldexp(x, static_cast<int>(n)); }
inline double modf(double x) { return std::copysign(std::isinf(x) ? 0 : x - std::trunc(x), x); }
inline double ilogb(double x) {
  return std::isfinite(x) && x != 0 ? std::logb(x) : x == 0 ? INT_MIN : 0x1p31;
}
inline double frexp_exponent(double x) { return std::isfinite(x) && x != 0 ? std::logb(x) + 1 : 0; }
inline double frexp(double x) { return ldexp(x, -frexp_exponent(x)); }

inline double nextafter(double x, double y, Precision precision) {
  if (precision == Precision::kFloat) return std::nextafterf(x, y);
  const double next = std::nextafter(x, y);
  if (precision == Precision::kDouble || x == y) return next;
  const auto rounding = y > x ? CL_HALF_RTP : CL_HALF_RTN;
  return cl_half_to_float(cl_half_from_double(next, rounding));
}

inline double below_one(Precision precision) { return nextafter(1, 0, precision); }

inline double gamma_sign(double x) {
  if (x > 0) return 1;
  if (x == std::floor(x)) return 0;
  return std::fmod(std::floor(x), 2) == 0 ? 1 : -1;
}

inline double powr(double x, double y) {
  const bool undefined = x < 0 || std::isnan(x) || std::isnan(y) || (y == 0 && (x == 0 || std::isinf(x))) ||
                         (x == 1 && std::isinf(y));
  return undefined ? NAN : std::pow(std::abs(x), y);
}

inline double rootn(double x, double n) {
  const bool odd = std::fmod(n, 2) != 0;
  if (n == 0 || (x < 0 && !odd)) return NAN;
  return std::copysign(std::pow(std::abs(x), 1 / n), odd ? x : 1);
}

}  // namespace accuracy::scalar

namespace accuracy::fast {

template <double (*function)(double)>
void each(Block& block) {
  for (size_t i = 0; i < kBlock; ++i) block.reference[i] = function(block.x[i]);
}

template <double (*function)(double, double)>
void each2(Block& block) {
  for (size_t i = 0; i < kBlock; ++i) block.reference[i] = function(block.x[i], block.y[i]);
}

template <Fast function>
void over_pi(Block& block) {
  function(block);
  for (double& value : block.reference) value /= std::numbers::pi;
}

// For floats in float, since by way of a double it would round twice.
inline void fma(Block& block) {
  for (size_t i = 0; i < kBlock; ++i) {
    const double x = block.x[i], y = block.y[i], z = block.z[i];
    block.reference[i] = block.precision == Precision::kFloat ? std::fmaf(x, y, z) : x * y + z;
  }
}

inline void fract(Block& block) {
  const double largest = scalar::below_one(block.precision);
  for (size_t i = 0; i < kBlock; ++i) {
    const double x = block.x[i];
    block.reference[i] = x == 0 || std::isinf(x) ? std::copysign(0, x) : std::min(x - std::floor(x), largest);
  }
}

inline void nextafter(Block& block) {
  for (size_t i = 0; i < kBlock; ++i)
    block.reference[i] = scalar::nextafter(block.x[i], block.y[i], block.precision);
}

inline void sinpi(Block& block) {
  sleef::sinpi(block);
  for (size_t i = 0; i < kBlock; ++i) {
    if (block.reference[i] == 0) block.reference[i] = std::copysign(0, block.x[i]);
  }
}

inline void cospi(Block& block) {
  sleef::cospi(block);
  for (double& value : block.reference) value = value == 0 ? 0 : value;
}

inline void tanpi(Block& block) {
  cospi(block);
  const auto cosines = block.reference;
  sinpi(block);
  for (size_t i = 0; i < kBlock; ++i) block.reference[i] /= cosines[i];
}

// It is never zero. An underflow that looked exact would send each result to MPFR, whose gamma is slow.
inline void tgamma(Block& block) {
  sleef::tgamma(block);
  for (double& value : block.reference) value = value == 0 ? DBL_MIN : value;
}

}  // namespace accuracy::fast

// With MPFR's signatures.
namespace accuracy::precise {

inline int reciprocal(mpfr_ptr to, mpfr_srcptr x, mpfr_rnd_t mode) { return mpfr_ui_div(to, 1, x, mode); }

inline int rsqrt(mpfr_ptr to, mpfr_srcptr x, mpfr_rnd_t mode) {
  return mpfr_zero_p(x) ? reciprocal(to, x, mode) : mpfr_rec_sqrt(to, x, mode);
}

inline int lgamma(mpfr_ptr to, mpfr_srcptr x, mpfr_rnd_t mode) {
  int sign = 0;
  return mpfr_lgamma(to, &sign, x, mode);
}

inline int powr(mpfr_ptr to, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t mode) {
  return mpfr_nan_p(y) ? mpfr_set(to, y, mode) : mpfr_powr(to, x, y, mode);
}

inline int above_floor(mpfr_ptr to, mpfr_srcptr x, mpfr_rnd_t mode) {
  if (mpfr_zero_p(x) || mpfr_inf_p(x)) return mpfr_set_d(to, mpfr_signbit(x) ? -0.0 : 0.0, mode);
  mpfr_floor(to, x);
  return mpfr_sub(to, x, to, mode);
}

// Its lower seven bits, with its sign.
inline int quotient(mpfr_ptr to, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t mode) {
  long bits = 0;
  mpfr_remquo(to, &bits, x, y, mode);
  return mpfr_set_si(to, mpfr_nan_p(to) ? 0 : bits % 128, mode);
}

inline long double fract(const Arguments& at, Precision precision) {
  return std::min<long double>(exact(above_floor)(at, precision), scalar::below_one(precision));
}

inline long double nextafter(const Arguments& at, Precision precision) {
  return scalar::nextafter(at[0], at[1], precision);
}

}  // namespace accuracy::precise

// Results that are allowed besides the reference.
namespace accuracy::also {

// For floats and halves, whose products a double holds.
inline bool unfused(const Arguments& at, double actual, const Arithmetic& device) {
  const clc::Type type = type_of(device.precision);
  const auto round = [&](double value) -> double {
    const auto mode = device.toward_zero ? clc::Rounding::kToZero : clc::Rounding::kNearest;
    return clc::value_of(type, clc::rounded(type, value, mode));
  };
  const auto flushed = [&](double value) {
    return device.flushes && std::abs(value) < format_of(device.precision).least_normal;
  };
  const auto gives = [&](double product) {
    if (!device.has_inf_nan && std::isinf(product)) return true;
    const double sum = product + at[2];
    if (std::isnan(sum)) return std::isnan(actual);
    return actual == round(sum) || (actual == 0 && flushed(sum));
  };
  const double product = at[0] * at[1];
  return gives(round(product)) || (flushed(product) && gives(0));
}

// FP_ILOGB0 and FP_ILOGBNAN have two possible values each, and INT_MAX is no float. A kernel gives infinities
// for them as halves.
inline bool ilogb_constants(const Arguments& at, double actual, const Arithmetic& device) {
  const auto is = [&](double constant) {
    return actual == (device.precision == Precision::kHalf ? constant * HUGE_VAL : constant);
  };
  if (at[0] == 0) return device.relaxed || is(-INT_MAX);
  return !std::isfinite(at[0]) && (is(INT_MAX) || (std::isnan(at[0]) && is(INT_MIN)));
}

inline bool next_normal(const Arguments& at, double actual, const Arithmetic& device) {
  const bool smallest_normal = std::abs(actual) == format_of(device.precision).least_normal;
  return device.flushes && at[0] == 0 && smallest_normal && (actual > 0 ? at[1] > 0 : at[1] < 0);
}

// Here and below, the integer hides that the function's own result is not finite.
inline bool any_gamma_sign(const Arguments& at, double /*actual*/, const Arithmetic& device) {
  return !std::isfinite(at[0]) || (device.relaxed && scalar::gamma_sign(at[0]) == 0);
}

inline bool any_relaxed_quotient(const Arguments& at, double /*actual*/, const Arithmetic& device) {
  return device.relaxed && at[1] == 0;
}

// Neither C99 nor OpenCL C gives the sign of rsqrt(-0).
inline bool infinity_at_zero(const Arguments& at, double actual, const Arithmetic& /*device*/) {
  return at[0] == 0 && actual == INFINITY;
}

}  // namespace accuracy::also
