// For the table: the functions that MPFR or SLEEF lacks, or defines otherwise than OpenCL C does.
#pragma once

#include <algorithm>
#include <cfloat>
#include <climits>
#include <cmath>
#include <numbers>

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
inline double next_float(double x, double y) { return std::nextafterf(x, y); }
inline double modf(double x) { return std::copysign(std::isinf(x) ? 0 : x - std::trunc(x), x); }
inline double ilogb(double x) {
  return std::isfinite(x) && x != 0 ? std::logb(x) : x == 0 ? INT_MIN : 0x1p31;
}
inline double frexp_exponent(double x) { return std::isfinite(x) && x != 0 ? std::logb(x) + 1 : 0; }
inline double frexp(double x) { return ldexp(x, -frexp_exponent(x)); }

inline double fract(double x) {
  return x == 0 || std::isinf(x) ? std::copysign(0, x) : std::min(x - std::floor(x), 0x1.fffffep-1);
}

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

// In float, since by way of a double it would round twice.
inline void fma(Block& block) {
  for (size_t i = 0; i < kBlock; ++i) block.reference[i] = std::fmaf(block.x[i], block.y[i], block.z[i]);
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
  const long double below_one = precision == Precision::kFloat ? 0x1.fffffep-1 : 0x1.fffffffffffffp-1;
  return std::min(exact(above_floor)(at, precision), below_one);
}

inline long double nextafter(const Arguments& at, Precision precision) {
  return precision == Precision::kFloat ? scalar::next_float(at[0], at[1]) : std::nextafter(at[0], at[1]);
}

}  // namespace accuracy::precise

// Results that are allowed besides the reference.
namespace accuracy::also {

inline bool unfused(const Arguments& at, double actual, bool flushes) {
  const auto gives = [&](double product) {
    const double sum = product + at[2];
    if (std::isnan(sum)) return std::isnan(actual);
    return actual == static_cast<float>(sum) || (flushes && actual == 0 && std::abs(sum) < FLT_MIN);
  };
  const double product = at[0] * at[1];
  return gives(static_cast<float>(product)) || (flushes && std::abs(product) < FLT_MIN && gives(0));
}

// FP_ILOGB0 and FP_ILOGBNAN have two possible values each, and INT_MAX is no float.
inline bool ilogb_constants(const Arguments& at, double actual, bool /*flushes*/) {
  if (at[0] == 0) return actual == -INT_MAX;
  return !std::isfinite(at[0]) && (actual == INT_MAX || (std::isnan(at[0]) && actual == INT_MIN));
}

inline bool next_normal(const Arguments& at, double actual, bool flushes) {
  const bool smallest_normal = std::abs(actual) == FLT_MIN || std::abs(actual) == DBL_MIN;
  return flushes && at[0] == 0 && smallest_normal && (actual > 0 ? at[1] > 0 : at[1] < 0);
}

inline bool any_unless_finite(const Arguments& at, double /*actual*/, bool /*flushes*/) {
  return !std::isfinite(at[0]);
}

// Neither C99 nor OpenCL C gives the sign of rsqrt(-0).
inline bool infinity_at_zero(const Arguments& at, double actual, bool /*flushes*/) {
  return at[0] == 0 && actual == INFINITY;
}

}  // namespace accuracy::also
