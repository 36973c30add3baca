// OpenCL C: the exact ones of "Math Functions" and "Common Functions", and "Relational Functions".
#include <functional>

#include "magnitudes.hpp"
#include "tables.hpp"

namespace clc {
namespace {

template <double (*function)(double)>
Outcome exact_of_one(In a) {
  return unrounded(a, function(real_x(a)));
}

template <double (*function)(double, double)>
Outcome exact_of_two(In a) {
  return unrounded(a, function(real_x(a), real_y(a)));
}

bool is_signalling(Type type, Wide lane) {
  return is_nan(type, lane) && (lane >> (ocltst::format_of(type).digits - 2) & 1) == 0;
}

// Either of two zeros may be chosen, and a signalling NaN may count as a quiet one or not.
template <double (*choose)(double, double)>
Outcome chosen(In a) {
  if (is_signalling(a.type, a.x) || is_signalling(a.type, a.y)) return std::nullopt;
  if (real_x(a) == 0 && real_y(a) == 0 && a.x != a.y) return std::nullopt;
  return exact_of_two<choose>(a);
}

template <double (*choose)(double, double)>
Outcome chosen_of_finite(In a) {
  return std::isfinite(real_x(a)) && std::isfinite(real_y(a)) ? chosen<choose>(a) : std::nullopt;
}

// Devices build it from min() and max(), so it is held to no more than they are.
Outcome clamped(In a) {
  const Outcome raised = chosen_of_finite<::fmax>(a);
  if (!raised || real_y(a) > real_z(a)) return std::nullopt;
  return chosen_of_finite<::fmin>({a.type, *raised, a.z, 0, a.device});
}

Outcome fused(In a) {
  const double x = real_x(a), y = real_y(a), z = real_z(a);
  // For halves this is precise. For floats it tells only whether the result is tiny, as it would round twice.
  const Exact near = Exact{x} * y + z;
  if (a.type.lane() == kHalf) return correctly_rounded(a, near);
  if (a.type.lane() == kDouble) return correctly_rounded(a, std::fma(x, y, z));
  const bool may_flush = !a.device.holds(a.type, std::nextafter(near, Exact{0}));
  return may_flush ? std::nullopt : correctly_rounded(a, std::fmaf(x, y, z));
}

// Beyond this every result is zero or infinite, and up to it an Exact has them all.
constexpr Wide kLargestScale = 4096;

Outcome scaled(In a) {
  return correctly_rounded(a,
                           std::ldexp(Exact{real_x(a)}, int(std::clamp(a.y, -kLargestScale, kLargestScale))));
}

// Only that of a double must be rounded correctly.
Outcome square_root(In a) {
  return a.type.lane() == kDouble ? correctly_rounded(a, std::sqrt(real_x(a))) : std::nullopt;
}

// Drivers read "otherwise 1.0" both ways for a NaN.
Outcome stepped(In a) {
  return std::isunordered(real_x(a), real_y(a)) ? std::nullopt : unrounded(a, real_y(a) < real_x(a) ? 0 : 1);
}

double sign_of(double x) { return std::isnan(x) ? 0 : x == 0 ? x : std::copysign(1, x); }

Outcome is_normal(In a) {
  return std::isfinite(real_x(a)) && std::abs(real_x(a)) >= ocltst::format_of(a.type).least_normal;
}

using enum BuiltIn::Domain;
using enum BuiltIn::Shape;

// The sign of a NaN is up to the device, which leaves copysign() and signbit() open for one.
constexpr BuiltIn kRealRows[] = {
    {"fabs", 1, kAnyReal, exact_of_one<::fabs>},
    {"ceil", 1, kAnyReal, exact_of_one<::ceil>},
    {"floor", 1, kAnyReal, exact_of_one<::floor>},
    {"rint", 1, kAnyReal, exact_of_one<::rint>},
    {"round", 1, kAnyReal, exact_of_one<::round>},
    {"trunc", 1, kAnyReal, exact_of_one<::trunc>},
    {"logb", 1, kAnyReal, exact_of_one<::logb>},
    {"sign", 1, kAnyReal, exact_of_one<sign_of>},
    {"sqrt", 1, kAnyReal, square_root},
    {"copysign", 2, kAnyReal,
     [](In a) { return std::isnan(real_y(a)) ? std::nullopt : exact_of_two<::copysign>(a); }},
    {"fmod", 2, kAnyReal, exact_of_two<::fmod>},
    {"remainder", 2, kAnyReal, exact_of_two<::remainder>},
    {"fdim", 2, kAnyReal, [](In a) { return correctly_rounded(a, std::fdim(real_x(a), real_y(a))); }},
    {"ldexp", 2, kAnyReal, scaled, kTakesInt},
    {"fma", 3, kAnyReal, fused},
    {"fmin", 2, kAnyReal, chosen<::fmin>},
    {"fmax", 2, kAnyReal, chosen<::fmax>},
    {"minmag", 2, kAnyReal, chosen<minmag>, kUniform, 110},
    {"maxmag", 2, kAnyReal, chosen<maxmag>, kUniform, 110},
    {"min", 2, kAnyReal, chosen_of_finite<::fmin>},
    {"max", 2, kAnyReal, chosen_of_finite<::fmax>},
    {"clamp", 3, kAnyReal, clamped},
    {"step", 2, kAnyReal, stepped},

    {"isequal", 2, kAnyReal, reals_are<std::equal_to<>>, kGivesTruth},
    {"isnotequal", 2, kAnyReal, reals_are<std::not_equal_to<>>, kGivesTruth},
    {"isgreater", 2, kAnyReal, reals_are<std::greater<>>, kGivesTruth},
    {"isgreaterequal", 2, kAnyReal, reals_are<std::greater_equal<>>, kGivesTruth},
    {"isless", 2, kAnyReal, reals_are<std::less<>>, kGivesTruth},
    {"islessequal", 2, kAnyReal, reals_are<std::less_equal<>>, kGivesTruth},
    {"islessgreater", 2, kAnyReal, [](In a) -> Outcome { return std::islessgreater(real_x(a), real_y(a)); },
     kGivesTruth},
    {"isordered", 2, kAnyReal, [](In a) -> Outcome { return !std::isunordered(real_x(a), real_y(a)); },
     kGivesTruth},
    {"isunordered", 2, kAnyReal, [](In a) -> Outcome { return std::isunordered(real_x(a), real_y(a)); },
     kGivesTruth},
    {"isfinite", 1, kAnyReal, [](In a) -> Outcome { return std::isfinite(real_x(a)); }, kGivesTruth},
    {"isinf", 1, kAnyReal, [](In a) -> Outcome { return std::isinf(real_x(a)); }, kGivesTruth},
    {"isnan", 1, kAnyReal, [](In a) -> Outcome { return std::isnan(real_x(a)); }, kGivesTruth},
    {"isnormal", 1, kAnyReal, is_normal, kGivesTruth},
    {"signbit", 1, kAnyReal, [](In a) { return only_if(!std::isnan(real_x(a)), std::signbit(real_x(a))); },
     kGivesTruth},
};

}  // namespace

std::span<const BuiltIn> real_functions() { return kRealRows; }

}  // namespace clc
