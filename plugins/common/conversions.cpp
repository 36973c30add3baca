#include "conversions.hpp"

namespace clc {
namespace {

template <class Real>
Real whole_number(Real value, Rounding rounding) {
  if (rounding == Rounding::kNearest) return std::rint(value);
  if (rounding == Rounding::kUp) return std::ceil(value);
  return rounding == Rounding::kDown ? std::floor(value) : std::trunc(value);
}

// Kept within 2^64. A double holds every source of such a conversion, and is much quicker than an Exact.
Wide nearby_integer(double value, Rounding rounding) {
  const double whole = whole_number(value, rounding);
  return std::abs(whole) < 0x1p63 ? Wide{static_cast<int64_t>(whole)}
                                  : Wide(std::clamp(whole, -0x1p64, 0x1p64));
}

Exact in_format(ocltst::RealFormat format, Exact value, Rounding rounding) {
  if (value == 0 || !std::isfinite(value)) return value;
  const int last_place =
      std::ilogb(std::max<Exact>(std::abs(value), format.least_normal)) - format.digits + 1;
  const Exact result = std::ldexp(whole_number(std::ldexp(value, -last_place), rounding), last_place);
  if (std::abs(result) <= format.largest) return result;
  const bool outward =
      rounding == Rounding::kNearest || rounding == (value > 0 ? Rounding::kUp : Rounding::kDown);
  return std::copysign(outward ? HUGE_VALL : format.largest, value);
}

}  // namespace

const char* suffix_of(Rounding rounding) {
  constexpr std::array kSuffixes{"", "_rte", "_rtz", "_rtp", "_rtn"};
  return kSuffixes[static_cast<size_t>(rounding)];
}

Exact value_of(Type type, Wide lane) { return type.is_float() ? ocltst::real_of(type, lane) : Exact(lane); }

Wide rounded(Type type, Exact value, Rounding rounding) {
  if (!type.is_float()) return wrap(type, Wide(whole_number(value, rounding)));
  if (rounding == Rounding::kDefault) rounding = Rounding::kNearest;
  return ocltst::nearest_bits(type, static_cast<double>(in_format(ocltst::format_of(type), value, rounding)));
}

std::string Conversion::name() const {
  return "convert_" + to.name() + (saturates ? "_sat" : "") + suffix_of(rounding);
}

std::optional<Wide> Conversion::lane(Type from, Wide argument, const Arithmetic& device) const {
  if (!from.is_float() && !to.is_float()) {
    if (saturates) return saturate(to, argument);
    if (to.is_signed() && !fits(to, argument)) return std::nullopt;
    return wrap(to, argument);
  }
  const Exact value = value_of(from, argument);
  if (!device.holds(from, value) || !device.holds(to, value)) return std::nullopt;
  const bool widens = from.is_float() && to.is_float() && from.lane_size <= to.lane_size;
  if (widens) return ocltst::nearest_bits(to, static_cast<double>(value));
  if (to.is_float()) {
    if (rounding != Rounding::kDefault || device.has(to, CL_FP_ROUND_TO_NEAREST))
      return rounded(to, value, rounding);
    // A device may round halves to the nearest where nothing is known of it.
    const Wide truncated = rounded(to, value, Rounding::kToZero);
    const bool known = to.lane() == kFloat || device.has(to, CL_FP_ROUND_TO_ZERO);
    return known || truncated == rounded(to, value) ? std::optional(truncated) : std::nullopt;
  }
  if (std::isnan(value)) return saturates && device.saturates_nan ? std::optional<Wide>(0) : std::nullopt;
  const Wide whole = nearby_integer(static_cast<double>(value), rounding);
  return saturates || fits(to, whole) ? std::optional(saturate(to, whole)) : std::nullopt;
}

std::optional<Value> Conversion::operator()(const Value& argument, const Arithmetic& device) const {
  Value result{to};
  for (size_t i = 0; i < to.lanes; ++i) {
    const auto converted = lane(argument.type, argument.lane(i), device);
    if (!converted) return std::nullopt;
    result.set_lane(i, *converted);
  }
  return result;
}

}  // namespace clc
