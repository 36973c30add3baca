#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include <ocltst/api/names.hpp>
#include <ocltst/sdk/checks.hpp>
#include <ocltst/sdk/lane_bits.hpp>
#include <ocltst/sdk/record.hpp>

namespace ocltst {
namespace {

using detail::Comparison;
using detail::Record;

template <class T>
T load(const uint8_t* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof(T));
  return value;
}

uint64_t load_bits(const uint8_t* lane, size_t size) {
  if (size <= 2) return size == 1 ? *lane : load<uint16_t>(lane);
  return size == 4 ? load<uint32_t>(lane) : load<uint64_t>(lane);
}

std::string_view poison_note(uint64_t bits, size_t size) {
  const uint64_t differing = bits ^ (0x0101010101010101U * kPoison);
  return differing << (64 - 8 * size) == 0 ? " (never written)" : "";
}

std::string integer_text(uint64_t bits, bool negative) {
  if (negative) return std::to_string(static_cast<int64_t>(bits));
  return bits > 0xffff ? fmt::format("{0} ({0:#x})", bits) : std::to_string(bits);
}

std::string lane_text(ElementType type, const uint8_t* lane) {
  const uint64_t bits = load_bits(lane, type.lane_size);
  if (type.kind == ElementType::kFloat) {
    return type.lane_size == 4 ? fmt::format("{} ({:#010x})", load<float>(lane), bits)
                               : fmt::format("{} ({:#018x})", load<double>(lane), bits);
  }
  if (type.is_signed()) return std::to_string(signed_value(type, bits));
  return type.lane_size == 1 ? fmt::format("{:#04x}", bits) : integer_text(bits, false);
}

template <class Real>
double margin_around(Real expected, const Tolerance& tolerance) {
  using Limits = std::numeric_limits<Real>;
  const double ulp =
      std::ldexp(double{Limits::epsilon()}, std::ilogb(std::max(std::abs(expected), Limits::min())));
  return std::max({tolerance.ulps * ulp, tolerance.absolute, tolerance.relative * std::abs(expected)});
}

template <class Real>
bool within(Real actual, Real expected, const Tolerance& tolerance) {
  if (actual == expected || (std::isnan(actual) && std::isnan(expected))) return true;
  if (!std::isfinite(actual) || !std::isfinite(expected)) return false;
  return std::abs(double{actual} - expected) <= margin_around(expected, tolerance);
}

void tell_expected_lane(Record& record, const Comparison& comparison, const uint8_t* actual,
                        const uint8_t* expected) {
  ocltst_expectation expectation{.actual_value = actual,
                                 .value = expected,
                                 .value_size = static_cast<uint32_t>(comparison.type.lane_size),
                                 .most = expected,
                                 .compared = comparison.actual,
                                 .compared_size = comparison.actual_count * comparison.type.size()};
  if (const Tolerance* tolerance = comparison.tolerance) {
    const bool is_float = expectation.value_size == sizeof(float);
    const double value = is_float ? load<float>(expected) : load<double>(expected);
    if (std::isnan(value)) expectation.kind = OCLTST_WANTED_REAL;
    expectation.is_approximate = std::isfinite(value) ? 1 : 0;
    expectation.margin =
        is_float ? margin_around(load<float>(expected), *tolerance) : margin_around(value, *tolerance);
  }
  record.tell_expectation(expectation);
}

bool lanes_match(const Comparison& comparison, const uint8_t* actual, const uint8_t* expected) {
  const size_t size = comparison.type.lane_size;
  const uint64_t bits = load_bits(actual, size);
  if (bits == load_bits(expected, size)) return true;
  // As a number, poison is so close to 0 that it would be within most tolerances of it.
  if (!comparison.tolerance || !poison_note(bits, size).empty()) return false;
  return size == 4 ? within(load<float>(actual), load<float>(expected), *comparison.tolerance)
                   : within(load<double>(actual), load<double>(expected), *comparison.tolerance);
}

bool are_zeros(ElementType type, const uint8_t* one, const uint8_t* other) {
  const uint64_t bits = load_bits(one, type.lane_size) | load_bits(other, type.lane_size);
  return type.is_float() && bits << (65 - 8 * type.lane_size) == 0;
}

std::string tolerance_text(const Tolerance* tolerance) {
  if (!tolerance) return "";
  std::string text;
  const auto add = [&](double amount, const char* unit) {
    if (amount > 0) text += fmt::format(" {} {}{}", text.empty() ? "within" : "or", amount, unit);
  };
  add(tolerance->ulps, " ulp");
  add(tolerance->absolute, "");
  add(tolerance->relative, " relative");
  return text;
}

// Empty if nothing differs. Otherwise the host learns of the first lane that does.
std::string find_difference(Record& record, const Comparison& comparison) {
  const ElementType type = comparison.type;
  const auto* actual = static_cast<const uint8_t*>(comparison.actual);
  const auto* expected = static_cast<const uint8_t*>(comparison.expected);
  const size_t stride = comparison.shape == Comparison::kManyToOne ? 0 : type.size();
  const size_t count = comparison.actual_count;
  // A sequence repeats its first element exactly if it equals itself shifted by one.
  if (stride == 0 ? std::memcmp(actual, expected, type.size()) == 0 &&
                        std::memcmp(actual, actual + type.size(), (count - 1) * type.size()) == 0
                  : std::memcmp(actual, expected, count * type.size()) == 0) {
    return "";
  }

  size_t differing = 0;
  size_t first = 0;
  size_t first_lane = 0;
  bool only_signs_of_zero = true;
  for (size_t i = 0; i < count; ++i) {
    bool differs = false;
    for (size_t lane = 0; lane < type.lanes; ++lane) {
      const size_t offset = lane * type.lane_size;
      if (lanes_match(comparison, actual + i * type.size() + offset, expected + i * stride + offset))
        continue;
      only_signs_of_zero &=
          are_zeros(type, actual + i * type.size() + offset, expected + i * stride + offset);
      if (!std::exchange(differs, true) && differing++ == 0) std::tie(first, first_lane) = std::pair(i, lane);
    }
  }
  if (differing == 0) return "";
  if (only_signs_of_zero && record.stated_severity == Severity::kDefault)
    record.tell_severity(Severity::kMinor);

  std::string place = type.lanes == 1 ? "" : fmt::format(".s{:x}", first_lane);
  if (comparison.shape != Comparison::kOneToOne) {
    place = fmt::format("{} of {} {} differ; first at {}{}", differing, count,
                        type.size() == 1 ? "bytes" : type.name() + " values", first, place);
  }
  actual += first * type.size() + first_lane * type.lane_size;
  expected += first * stride + first_lane * type.lane_size;
  tell_expected_lane(record, comparison, actual, expected);
  return fmt::format("{}{}expected {}{}, got {}{}", place, place.empty() ? "" : ": ",
                     lane_text(type, expected), tolerance_text(comparison.tolerance), lane_text(type, actual),
                     poison_note(load_bits(actual, type.lane_size), type.lane_size));
}

bool is_below(const detail::Integer& one, const detail::Integer& other) {
  return one.negative != other.negative ? one.negative : one.bits < other.bits;
}

std::string excerpt(std::string_view text, size_t around) {
  constexpr size_t kReach = 60;
  const size_t start = around - std::min(around, kReach);
  return fmt::format("{}\"{}\"{}", start > 0 ? "..." : "", text.substr(start, 2 * kReach),
                     text.size() > start + 2 * kReach ? "..." : "");
}

}  // namespace

std::string error_name(int32_t code) { return api::error_name(code); }

int32_t error_of(const std::function<void()>& calls) {
  try {
    calls();
  } catch (const cl::Error& error) {
    return error.err();
  }
  return CL_SUCCESS;
}

bool Checks::expect(bool holds, std::string_view what, Where where) {
  Record& record = Record::of(this);
  if (holds) return record.pass_check();
  return record.fail_check("not true", what.empty() ? "the condition on this line" : what, where);
}

bool Checks::expect_equal(detail::Integer actual, detail::Integer expected, std::string_view what,
                          Where where) {
  Record& record = Record::of(this);
  if (actual.bits == expected.bits && actual.negative == expected.negative) return record.pass_check();
  record.tell_expectation({.actual_value = const_cast<const void*>(actual.address),
                           .value = &expected.bits,
                           .value_size = static_cast<uint32_t>(actual.size)});
  return record.fail_check(
      what,
      fmt::format("expected {}, got {}{}", integer_text(expected.bits, expected.negative),
                  integer_text(actual.bits, actual.negative), poison_note(actual.bits, actual.size)),
      where);
}

bool Checks::expect_between(detail::Integer actual, detail::Integer least, detail::Integer most,
                            std::string_view what, Where where) {
  Record& record = Record::of(this);
  if (!is_below(actual, least) && !is_below(most, actual)) return record.pass_check();
  const bool is_signed = actual.negative || least.negative;
  const uint64_t largest = UINT64_MAX >> (64 - 8 * actual.size + (is_signed ? 1 : 0));
  const bool is_open = is_below(largest, most);
  record.tell_expectation({.actual_value = const_cast<const void*>(actual.address),
                           .value = &least.bits,
                           .value_size = static_cast<uint32_t>(actual.size),
                           .kind = is_signed ? OCLTST_WANTED_SIGNED : OCLTST_WANTED_UNSIGNED,
                           .most = is_open ? &largest : &most.bits});
  const std::string from = integer_text(least.bits, least.negative);
  const std::string to = integer_text(most.bits, most.negative);
  return record.fail_check(
      what,
      fmt::format("expected {}, got {}{}",
                  is_open || most.bits == largest ? fmt::format("at least {}", from)
                                                  : fmt::format("{} to {}", from, to),
                  integer_text(actual.bits, actual.negative), poison_note(actual.bits, actual.size)),
      where);
}

bool Checks::expect_at_least(detail::Integer actual, detail::Integer least, std::string_view what,
                             Where where) {
  return expect_between(actual, least, UINT64_MAX, what, where);
}

bool Checks::expect_not_null(const void* actual, std::string_view what, Where where) {
  Record& record = Record::of(this);
  if (actual) return record.pass_check();
  const uintptr_t null = 0;
  record.tell_expectation(
      {.actual_value = &null, .value = &null, .value_size = sizeof null, .kind = OCLTST_WANTED_OTHER});
  return record.fail_check(what, "expected an object, got NULL", where);
}

bool Checks::expect_equal(std::string_view actual, std::string_view expected, std::string_view what,
                          Where where) {
  Record& record = Record::of(this);
  if (actual == expected) return record.pass_check();
  record.tell_expectation({.actual_value = std::string(actual).c_str(),
                           .value = std::string(expected).c_str(),
                           .kind = OCLTST_WANTED_TEXT});
  const size_t first =
      std::mismatch(actual.begin(), actual.end(), expected.begin(), expected.end()).first - actual.begin();
  return record.fail_check(what,
                           fmt::format("texts differ at {}: expected {}, got {}", first,
                                       excerpt(expected, first), excerpt(actual, first)),
                           where);
}

bool Checks::compare_addresses(const void* actual, const void* expected, std::string_view what, Where where) {
  Record& record = Record::of(this);
  if (actual == expected) return record.pass_check();
  const auto addresses =
      std::to_array({reinterpret_cast<uintptr_t>(actual), reinterpret_cast<uintptr_t>(expected)});
  record.tell_expectation(
      {.actual_value = addresses.data(), .value = &addresses[1], .value_size = sizeof(uintptr_t)});
  return record.fail_check(what,
                           fmt::format("expected {}, got {}{}", expected, actual,
                                       poison_note(reinterpret_cast<uintptr_t>(actual), sizeof(actual))),
                           where);
}

bool Checks::compare(const Comparison& comparison, std::string_view what, Where where) {
  Record& record = Record::of(this);
  if (comparison.shape == Comparison::kManyToMany && comparison.actual_count != comparison.expected_count) {
    return record.fail_check(
        what, fmt::format("expected {} values, got {}", comparison.expected_count, comparison.actual_count),
        where);
  }
  if (comparison.actual_count == 0) return true;  // Nothing was compared, so it is no check.
  const std::string difference = find_difference(record, comparison);
  return difference.empty() ? record.pass_check() : record.fail_check(what, difference, where);
}

bool Checks::expect_error(int32_t actual, View<int32_t> any_of, std::string_view what, Where where) {
  Record& record = Record::of(this);
  if (std::count(any_of.data, any_of.data + any_of.count, actual) > 0) return record.pass_check();
  record.tell_expected_codes(actual, any_of, what);
  std::string names;
  for (size_t i = 0; i < any_of.count; ++i) names += (i == 0 ? "" : " or ") + error_name(any_of.data[i]);
  return record.fail_check(
      what,
      fmt::format("expected {}, got {}{}", names, error_name(actual), poison_note(actual, sizeof(actual))),
      where);
}

bool Checks::expect_constant(std::string_view type, int64_t actual, int64_t expected, std::string_view what,
                             Where where) {
  Record& record = Record::of(this);
  if (api::constants(type).empty())
    return record.fail_check(what, fmt::format("no constants are of type {}", type), where);
  if (actual == expected) return record.pass_check();
  record.tell_expectation({.actual_value = &actual, .value = &expected, .value_size = sizeof actual});
  return record.fail_check(what,
                           fmt::format("expected {}, got {}{}", api::enum_name(type, expected),
                                       api::enum_name(type, actual), poison_note(actual, sizeof(cl_uint))),
                           where);
}

bool Checks::check(int32_t code, std::string_view function, Where where) {
  if (code == CL_SUCCESS) return true;
  const std::string_view name = function.empty() ? "the call" : function.substr(0, function.find('('));
  Record::of(this).tell_expected_codes(code, {CL_SUCCESS}, name);
  return Record::of(this).fail_check({},
                                     code == kCodeNeverWritten
                                         ? fmt::format("{} set no error code", name)
                                         : fmt::format("{} returned {}", name, error_name(code)),
                                     where);
}

}  // namespace ocltst
