// OpenCL C 3.0: "Math Functions", the tables of "Relative Error as ULPs", and "Edge Case Behavior".
#include "functions.hpp"

#include <ocltst/clc/magnitudes.hpp>

#include "definitions.hpp"
#include "trivial.hpp"

namespace accuracy {
namespace {

constexpr Limits ulps(double of_floats_and_doubles, HalfLimits halves) {
  return {of_floats_and_doubles, of_floats_and_doubles, of_floats_and_doubles, halves};
}
constexpr Limits kExact = ulps(kRounded, {kRounded, kRounded});
constexpr Limits kOnlyEdges = ulps(kUnlimited, {kUnlimited, kUnlimited});
constexpr Limits kHalf = {8192, 8192, kUntested};

Exact plain(double (*function)(double)) {
  return [=](const Arguments& at, Precision) { return function(at[0]); };
}

Exact plain2(double (*function)(double, double)) {
  return [=](const Arguments& at, Precision) { return function(at[0], at[1]); };
}

}  // namespace

const std::vector<Function>& functions() {
  using fast::each, fast::each2, fast::over_pi;
  using fast::exponential, fast::logarithm, fast::one_near_zero, fast::saturating, fast::x_near_zero;
  constexpr unsigned kArithmetic = kDeviceRounding | kBasic;
  constexpr unsigned kHalfAngle = kMayFlush | kSmallAngles;
  // clang-format off
  static const std::vector<Function> table = {
    {"add",          2, kExact,            exact(mpfr_add),        each2<scalar::add>, kArithmetic, "x + y"},
    {"subtract",     2, kExact,            exact(mpfr_sub),        each2<scalar::subtract>, kArithmetic, "x - y"},
    {"multiply",     2, kExact,            exact(mpfr_mul),        each2<scalar::multiply>, kArithmetic, "x * y"},
    {"divide",       2, {2.5, 3, kRounded, {1, 1}}, exact(mpfr_div), each2<scalar::divide>, kRoundsOnRequest, "x / y"},
    {"reciprocal",   1, {2.5, 3, kRounded, {1, 1}}, exact(precise::reciprocal), each<scalar::reciprocal>,
     kRoundsOnRequest, "(real)1 / x"},
    {"acos",         1, ulps(4, {2, 3}),   exact(mpfr_acos),       sleef::acos},
    {"acosh",        1, ulps(4, {2, 3}),   exact(mpfr_acosh),      sleef::acosh},
    {"acospi",       1, ulps(5, {2, 3}),   exact(mpfr_acospi),     over_pi<sleef::acos>, kLooseAtZero},
    {"asin",         1, ulps(4, {2, 3}),   exact(mpfr_asin),       x_near_zero<sleef::asin>},
    {"asinh",        1, ulps(4, {2, 3}),   exact(mpfr_asinh),      x_near_zero<sleef::asinh>},
    {"asinpi",       1, ulps(5, {2, 3}),   exact(mpfr_asinpi),     over_pi<sleef::asin>},
    {"atan",         1, ulps(5, {2, 3}),   exact(mpfr_atan),       x_near_zero<sleef::atan>},
    {"atan2",        2, ulps(6, {2, 3}),   exact(mpfr_atan2),      sleef::atan2},
    {"atan2pi",      2, ulps(6, {2, 3}),   exact(mpfr_atan2pi),    over_pi<sleef::atan2>},
    {"atanh",        1, ulps(5, {2, 3}),   exact(mpfr_atanh),      x_near_zero<sleef::atanh>},
    {"atanpi",       1, ulps(5, {2, 3}),   exact(mpfr_atanpi),     over_pi<sleef::atan>},
    {"cbrt",         1, {2, 4, 2, {2, 2}}, exact(mpfr_cbrt),       sleef::cbrt},
    {"ceil",         1, kExact,            exact(mpfr_rint_ceil),  each<::ceil>},
    {"copysign",     2, kExact,            plain2(::copysign),     each2<::copysign>},
    {"cos",          1, ulps(4, {2, 2}),   exact(mpfr_cos),        one_near_zero<sleef::cos>},
    {"cosh",         1, ulps(4, {2, 3}),   exact(mpfr_cosh),       one_near_zero<sleef::cosh>},
    {"cospi",        1, ulps(4, {2, 2}),   exact(mpfr_cospi),      fast::cospi},
    {"erf",          1, ulps(16, {4, 4}),  exact(mpfr_erf),        saturating<sleef::erf>},
    {"erfc",         1, ulps(16, {4, 4}),  exact(mpfr_erfc),       sleef::erfc, kLooseAtZero},
    {"exp",          1, {3, 4, 3, {2, 3}}, exact(mpfr_exp),        exponential<sleef::exp>},
    {"exp10",        1, {3, 4, 3, {2, 3}}, exact(mpfr_exp10),      exponential<sleef::exp10>, kLooseAtZero},
    {"exp2",         1, {3, 4, 3, {2, 3}}, exact(mpfr_exp2),       exponential<sleef::exp2>},
    {"expm1",        1, {3, 4, 3, {2, 3}}, exact(mpfr_expm1),      x_near_zero<sleef::expm1>},
    {"fabs",         1, kExact,            exact(mpfr_abs),        each<::fabs>},
    {"fdim",         2, kExact,            exact(mpfr_dim),        each2<::fdim>, kDeviceRounding},
    {"floor",        1, kExact,            exact(mpfr_rint_floor), each<::floor>},
    {"fma",          3, kExact,            exact(mpfr_fma),        fast::fma, kDeviceRounding},
    {"fmax",         2, kExact,            exact(mpfr_max),        each2<::fmax>, kAnyZero},
    {"fmin",         2, kExact,            exact(mpfr_min),        each2<::fmin>, kAnyZero},
    {"fmod",         2, kExact,            exact(mpfr_fmod),       each2<::fmod>},
    {"fract",        1, kExact,            precise::fract,         fast::fract, kDeviceRounding, "fract(x, &second)"},
    {"fract_floor",  1, kExact,            exact(mpfr_rint_floor), each<::floor>, 0, "(fract(x, &second), second)"},
    {"frexp",        1, kExact,            plain(scalar::frexp),   each<scalar::frexp>, 0, "frexp(x, &k)"},
    {"frexp_exponent", 1, kExact,            plain(scalar::frexp_exponent), each<scalar::frexp_exponent>, 0,
     "(frexp(x, &k), TO_REAL(k))"},
    {"hypot",        2, ulps(4, {2, 3}),   exact(mpfr_hypot),      sleef::hypot},
    {"ilogb",        1, kExact,            plain(scalar::ilogb),   each<scalar::ilogb>, 0, "TO_REAL(ilogb(x))",
     also::ilogb_constants},
    {"ldexp",        2, kExact,            exact(mpfr_mul_2si),    each2<scalar::ldexp>, kIntegerY},
    {"lgamma",       1, kOnlyEdges,        exact(precise::lgamma), sleef::lgamma},
    {"lgamma_r",     1, kOnlyEdges,        exact(precise::lgamma), sleef::lgamma, 0, "lgamma_r(x, &k)"},
    {"lgamma_r_sign", 1, kExact,            plain(scalar::gamma_sign), each<scalar::gamma_sign>, kZeroAtPoles,
     "(lgamma_r(x, &k), TO_REAL(k))", also::any_gamma_sign},
    {"log",          1, {3, 4, 3, {2, 3}}, exact(mpfr_log),        logarithm<sleef::log>},
    {"log10",        1, {3, 4, 3, {2, 3}}, exact(mpfr_log10),      logarithm<sleef::log10>},
    {"log1p",        1, {2, 4, 2, {2, 3}}, exact(mpfr_log1p),      x_near_zero<sleef::log1p>},
    {"log2",         1, {3, 4, 3, {2, 3}}, exact(mpfr_log2),       logarithm<sleef::log2>},
    {"logb",         1, kExact,            plain(::logb),          each<::logb>},
    {"mad",          3, {kRounded, kUntested, kUntested, {kRounded, kRounded}}, exact(mpfr_fma), fast::fma, kLooseHalves,
     {}, also::unfused},
    {"maxmag",       2, kExact,            plain2(clc::maxmag),    each2<clc::maxmag>, kAnyZero},
    {"minmag",       2, kExact,            plain2(clc::minmag),    each2<clc::minmag>, kAnyZero},
    {"modf",         1, kExact,            plain(scalar::modf),    each<scalar::modf>, 0, "modf(x, &second)"},
    {"modf_whole",   1, kExact,            exact(mpfr_rint_trunc), each<::trunc>, 0, "(modf(x, &second), second)"},
    {"nan",          1, kExact,            plain(scalar::nan),     each<scalar::nan>, 0, "nan(TO_BITS(x))"},
    {"nextafter",    2, kExact,            precise::nextafter,     fast::nextafter, 0, {}, also::next_normal},
    {"pow",          2, ulps(16, {4, 5}),  exact(mpfr_pow),        sleef::pow, kOneAtOne},
    {"pown",         2, ulps(16, {4, 5}),  exact(mpfr_pow_si),     sleef::pow, kIntegerY},
    {"powr",         2, ulps(16, {4, 5}),  exact(precise::powr),   each2<scalar::powr>, kOneAtOne},
    {"remainder",    2, kExact,            exact(mpfr_remainder),  each2<::remainder>},
    {"remquo",       2, kExact,            exact(mpfr_remainder),  each2<::remainder>, 0, "remquo(x, y, &k)"},
    {"remquo_quotient", 2, kExact,            exact(precise::quotient), nullptr, 0,
     "(remquo(x, y, &k), TO_REAL(k % 128))", also::any_relaxed_quotient},
    {"rint",         1, kExact,            exact(mpfr_rint_roundeven), each<::rint>},
    {"rootn",        2, ulps(16, {4, 5}),  exact(mpfr_rootn_si),   each2<scalar::rootn>, kIntegerY},
    {"round",        1, kExact,            exact(mpfr_rint_round), each<::round>},
    {"rsqrt",        1, {2, 4, 2, {1, 1}}, exact(precise::rsqrt),  each<scalar::rsqrt>, 0, {}, also::infinity_at_zero},
    {"sin",          1, ulps(4, {2, 2}),   exact(mpfr_sin),        x_near_zero<sleef::sin>},
    {"sincos",       1, ulps(4, {2, 2}),   exact(mpfr_sin),        x_near_zero<sleef::sin>, 0, "sincos(x, &second)"},
    {"sincos_cosine", 1, ulps(4, {2, 2}),   exact(mpfr_cos),        one_near_zero<sleef::cos>, 0,
     "(sincos(x, &second), second)"},
    {"sinh",         1, ulps(4, {2, 3}),   exact(mpfr_sinh),       x_near_zero<sleef::sinh>},
    {"sinpi",        1, ulps(4, {2, 2}),   exact(mpfr_sinpi),      fast::sinpi},
    {"sqrt",         1, {3, 4, kRounded, {1.5, 1.5}}, exact(mpfr_sqrt), each<::sqrt>, kRoundsOnRequest},
    {"tan",          1, ulps(5, {2.5, 3}), exact(mpfr_tan),        x_near_zero<sleef::tan>},
    {"tanh",         1, ulps(5, {2, 3}),   exact(mpfr_tanh),       saturating<x_near_zero<sleef::tanh>>},
    {"tanpi",        1, ulps(6, {2, 3}),   exact(mpfr_tanpi),      fast::tanpi},
    {"tgamma",       1, ulps(16, {4, 4}),  exact(mpfr_gamma),      fast::tgamma},
    {"trunc",        1, kExact,            exact(mpfr_rint_trunc), each<::trunc>},
    {"half_cos",     1, kHalf,             exact(mpfr_cos),        one_near_zero<sleef::cos>, kHalfAngle},
    {"half_divide",  2, kHalf,             exact(mpfr_div),        each2<scalar::divide>, kMayFlush},
    {"half_exp",     1, kHalf,             exact(mpfr_exp),        exponential<sleef::exp>, kMayFlush},
    {"half_exp10",   1, kHalf,             exact(mpfr_exp10),      exponential<sleef::exp10>, kMayFlush | kLooseAtZero},
    {"half_exp2",    1, kHalf,             exact(mpfr_exp2),       exponential<sleef::exp2>, kMayFlush},
    {"half_log",     1, kHalf,             exact(mpfr_log),        logarithm<sleef::log>, kMayFlush},
    {"half_log10",   1, kHalf,             exact(mpfr_log10),      logarithm<sleef::log10>, kMayFlush},
    {"half_log2",    1, kHalf,             exact(mpfr_log2),       logarithm<sleef::log2>, kMayFlush},
    {"half_powr",    2, kHalf,             exact(precise::powr),   each2<scalar::powr>, kMayFlush | kOneAtOne},
    {"half_recip",   1, kHalf,             exact(precise::reciprocal), each<scalar::reciprocal>, kMayFlush},
    {"half_rsqrt",   1, kHalf,             exact(precise::rsqrt),  each<scalar::rsqrt>, kMayFlush, {}, also::infinity_at_zero},
    {"half_sin",     1, kHalf,             exact(mpfr_sin),        x_near_zero<sleef::sin>, kHalfAngle},
    {"half_sqrt",    1, kHalf,             exact(mpfr_sqrt),       each<::sqrt>, kMayFlush},
    {"half_tan",     1, kHalf,             exact(mpfr_tan),        x_near_zero<sleef::tan>, kHalfAngle},
  };
  // clang-format on
  return table;
}

// One for each half_ function.
const std::vector<Function>& native_functions() {
  static constexpr std::array kNames{"native_cos",  "native_divide", "native_exp",   "native_exp10",
                                     "native_exp2", "native_log",    "native_log10", "native_log2",
                                     "native_powr", "native_recip",  "native_rsqrt", "native_sin",
                                     "native_sqrt", "native_tan"};
  static const std::vector<Function> table = [] {
    std::vector<Function> rows;
    for (const std::string_view name : kNames) {
      const auto half_form = std::string(name).replace(0, name.find('_'), "half");
      rows.push_back(*std::ranges::find(functions(), half_form, &Function::name));
      rows.back().name = name;
      rows.back().traits |= kNative;
    }
    return rows;
  }();
  return table;
}

const Function& multiply_add() {
  static const Function row{"multiply_add",
                            3,
                            {kRounded, kRounded, kUntested},
                            exact(mpfr_fma),
                            fast::fma,
                            kDeviceRounding,
                            "x * y + z",
                            also::unfused};
  return row;
}

}  // namespace accuracy
