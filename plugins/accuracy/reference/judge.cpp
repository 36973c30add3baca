#include "judge.hpp"

#include <fmt/core.h>
#include <mpfr.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include <ocltst/clc/conversions.hpp>

namespace accuracy {

Judge::Judge(const Function& function, Arithmetic arithmetic) : function_(function), arithmetic_(arithmetic) {
  const ocltst::RealFormat format = format_of(arithmetic.precision);
  digits_ = format.digits;
  largest_exponent_ = std::ilogb(format.largest);
  smallest_normal_ = format.least_normal;
  arithmetic_.relaxed |= function.has(kNative);
  arithmetic_.flushes |= function.has(kMayFlush) || arithmetic_.relaxed;
  if (arithmetic_.relaxed) {
    arithmetic_.has_inf_nan = false;
    rule_ = relaxed_rule_of(function);
  }
}

double Judge::limit() const {
  const Limits& limits = function_.limits;
  if (arithmetic_.precision == Precision::kDouble) return limits.doubles;
  if (arithmetic_.precision == Precision::kHalf)
    return arithmetic_.embedded ? limits.halves.embedded : limits.halves.full;
  if (arithmetic_.divides_correctly && function_.has(kRoundsOnRequest)) return kRounded;
  if (rule_ != nullptr && rule_->limit > 0) return rule_->limit;
  return arithmetic_.embedded ? limits.embedded : limits.full;
}

std::string Judge::describe_limit() const {
  if (limit() == kUnlimited) return "only special values are defined";
  if (limit() == kRounded) return "they must be correctly rounded";
  return fmt::format("the limit is {} ulp{}", limit(), rule_ != nullptr ? rule_->text : "");
}

std::string Judge::rule() const {
  if (!is_binding()) return "";
  const std::string_view expression = function_.expression;

  const bool is_operator = !expression.empty() && expression.find("(x") == std::string_view::npos;
  std::string subject(is_operator ? expression : function_.name);
  if (!is_operator && expression.starts_with('('))
    subject = fmt::format("what {} stores", expression.substr(1, expression.find('(', 1) - 1));

  std::string bound = fmt::format("is within {} ulp{}", limit(), rule_ != nullptr ? rule_->text : "");
  if (limit() == kRounded) bound = "is exact or correctly rounded";
  if (limit() == kRounded && function_.arity == 3 && function_.also != nullptr)
    bound = "is correctly rounded, at once or in two steps";
  if (limit() == kUnlimited) bound = "may have any error";

  const std::string type = type_of(arithmetic_.precision).name();
  if (arithmetic_.relaxed)
    return fmt::format("OpenCL C, section 7.4: with unsafe math, for {}, {} {}.", type, subject, bound);
  if (arithmetic_.divides_correctly)
    return fmt::format("OpenCL API, section 5.8.6.2: with -cl-fp32-correctly-rounded-divide-sqrt, {} {}.",
                       subject, bound);
  return fmt::format(
      "OpenCL C, sections 7.4 and 7.5: for {}, {} {}. At special values it is as prescribed, with the sign "
      "of a zero.",
      type, subject, bound);
}

bool Judge::is_at_edge(const Arguments& at, double actual) const {
  const auto is_special = [&](double value) {
    return !std::isfinite(value) || std::abs(value) < smallest_normal_;
  };
  if (std::any_of(at.begin(), at.begin() + function_.arity, is_special)) return true;
  const double expected = nearest(function_.exact(at, arithmetic_.precision));
  return is_special(expected) && (expected != 0 || actual == 0 || function_.has(kZeroAtPoles));
}

bool Judge::is_binding() const {
  if (function_.has(kLooseHalves)) return arithmetic_.precision != Precision::kHalf;
  return !function_.has(kNative);
}

void Judge::free_thread_caches() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }

Verdict Judge::operator()(const Arguments& at, double actual) const {
  if (std::isfinite(at[0]) && std::abs(at[0]) > function_.largest_x()) return {};
  if (arithmetic_.flushes && allowed_if_flushed(at, 0, false, actual)) return {};
  return as_given(at, actual);
}

std::optional<Verdict> Judge::if_relaxed_allows(const Arguments& at, double actual,
                                                long double reference) const {
  if (!arithmetic_.relaxed) return std::nullopt;
  if (!all_finite(at, reference)) return Verdict{};
  const auto denormal = [&](double value) { return value != 0 && std::abs(value) < smallest_normal_; };
  if (function_.has(kNative) && std::ranges::any_of(at, denormal)) return Verdict{};
  if (rule_ == nullptr) return std::nullopt;
  const Range range = rule_->range(at, arithmetic_.embedded);
  if (!range.holds(actual)) return std::nullopt;
  return Verdict{true, range.is_anything() || reference == 0 ? 0 : ulps_between(reference, actual)};
}

// Any of the denormal arguments may count as a zero of either sign. Under relaxed math so may a zero.
bool Judge::allowed_if_flushed(Arguments at, size_t from, bool any_flushed, double actual) const {
  if (from == at.size()) {
    return any_flushed && (as_given(at, actual).allowed || (actual == 0 && as_given(at, -actual).allowed));
  }
  if (allowed_if_flushed(at, from + 1, any_flushed, actual)) return true;
  if (at[from] == 0 && (!arithmetic_.relaxed || from >= function_.arity)) return false;
  if (!(std::abs(at[from]) < smallest_normal_)) return false;
  for (const double zero : {0.0, -0.0}) {
    at[from] = zero;
    if (allowed_if_flushed(at, from + 1, true, actual)) return true;
  }
  return false;
}

Verdict Judge::as_given(const Arguments& at, double actual) const {
  const long double reference = function_.exact(at, arithmetic_.precision);
  if (!arithmetic_.has_inf_nan && !all_finite(at, reference)) return {};
  if (const auto relaxed = if_relaxed_allows(at, actual, reference)) return *relaxed;

  const Verdict verdict = against(reference, at, actual);
  if (verdict.allowed) return verdict;
  if (arithmetic_.flushes && actual == 0 && reference != 0) {
    // Any result within the limit may be flushed, if it is denormal.
    const bool has_margin = limit() > kRounded && limit() < kUnlimited;
    const long double margin = has_margin ? std::ldexp(limit() * smallest_normal_, 1 - digits_) : 0;
    if (std::abs(reference) < smallest_normal_ + margin) return {};
  }
  if (function_.also != nullptr && function_.also(at, actual, arithmetic_)) return {};
  return verdict;
}

Verdict Judge::against(long double reference, const Arguments& at, double actual) const {
  const Verdict wrong{false, INFINITY};
  if (std::isnan(reference) || std::isnan(actual)) {
    return std::isnan(reference) && std::isnan(actual) ? Verdict{} : wrong;
  }
  if (!arithmetic_.relaxed && prescribed(reference, at)) {
    const bool any_sign =
        function_.has(kAnyZero) || (arithmetic_.embedded && function_.has(kBasic) && !std::signbit(actual));
    return actual == reference && (any_sign || std::signbit(actual) == std::signbit(reference)) ? Verdict{}
                                                                                                : wrong;
  }
  const double ulps = ulps_between(reference, actual);
  if (limit() > kRounded) return {ulps <= limit(), ulps};
  // An overflow that rounds toward zero is no error, however far off.
  return is_rounded(reference, actual) ? Verdict{true, ulps < 1 ? ulps : 0} : Verdict{false, ulps};
}

// C99's annex F and OpenCL C's additions come down to this: exact zeros and infinities, and exact results at
// special arguments.
bool Judge::prescribed(long double reference, const Arguments& at) const {
  if (reference == 0 || std::isinf(reference)) return true;
  if (reference != nearest(reference)) return false;
  if (function_.has(kOneAtOne) && at[0] == 1) return true;
  return std::any_of(at.begin(), at.begin() + function_.arity, [&](double argument) {
    return !std::isfinite(argument) || (argument == 0 && !function_.has(kLooseAtZero));
  });
}

bool Judge::is_rounded(long double reference, double actual) const {
  const bool any_sign =
      actual == 0 && (arithmetic_.relaxed || (arithmetic_.embedded && function_.has(kBasic)));
  if (std::signbit(actual) != std::signbit(reference) && !any_sign) return false;
  const double to_nearest = nearest(reference);
  if (!arithmetic_.toward_zero || std::abs(to_nearest) <= std::abs(reference)) return actual == to_nearest;
  const clc::Type type = type_of(arithmetic_.precision);
  return actual == clc::value_of(type, clc::rounded(type, reference, clc::Rounding::kToZero)) ||
         (!function_.has(kDeviceRounding) && actual == to_nearest);
}

double Judge::ulps_between(long double reference, double actual) const {
  long double value = actual;
  if (std::isinf(actual)) {
    // Infinity stands for the number after the largest, and for all beyond.
    value = std::copysign(std::ldexp(2.0L, largest_exponent_), value);
    if (reference / value >= 1) return 0;
  }
  // At a power of two, the nearest other number is the one below.
  const int exponent =
      std::clamp(std::ilogb(std::nextafter(reference, 0.0L)), 1 - largest_exponent_, largest_exponent_);
  const long double ulps = std::ldexp(std::abs(value - reference), digits_ - 1 - exponent);
  // Upward, so that a hair past the limit stays past it.
  const auto rounded = static_cast<double>(std::min<long double>(ulps, DBL_MAX));
  return ulps > 1 && rounded < ulps ? std::nextafter(rounded, DBL_MAX) : rounded;
}

bool Judge::all_finite(const Arguments& at, long double reference) const {
  const auto finite = [](double value) { return std::isfinite(value); };
  return finite(nearest(reference)) && std::ranges::all_of(at, finite);
}

double Judge::nearest(long double value) const {
  if (arithmetic_.precision == Precision::kHalf)
    return clc::value_of(clc::kHalf, clc::rounded(clc::kHalf, value));
  return arithmetic_.precision == Precision::kFloat ? static_cast<float>(value) : static_cast<double>(value);
}

}  // namespace accuracy
