#include "values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include <ocltst/sdk/lane_bits.hpp>

namespace ocltst::kerneltests {
namespace {

// Keeps the low bits, as a cast does: piglit's files give 0xdead for a char.
uint64_t parse_integer(std::string_view word, ElementType type, std::string_view room) {
  std::string_view digits = word;
  const bool negative = digits.starts_with('-');
  if (negative || digits.starts_with('+')) digits.remove_prefix(1);
  int base = digits.starts_with('0') ? 8 : 10;
  if (digits.starts_with("0x") || digits.starts_with("0X")) {
    base = 16;
    digits.remove_prefix(2);
  }
  uint64_t magnitude = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), magnitude, base);
  if (error == std::errc::invalid_argument || end != digits.end()) {
    const bool not_octal = base == 8 && end != digits.end() && (*end == '8' || *end == '9');
    throw std::invalid_argument(fmt::format("'{:.40}' is not a whole number{}", word,
                                            not_octal ? " in octal, which a leading 0 means" : ""));
  }
  const uint64_t most_negative = type.is_signed() ? uint64_t{1} << 63 : 0;
  if (error != std::errc{} || (negative && magnitude > most_negative)) {
    throw std::invalid_argument(fmt::format("{:.40} does not fit in {}", word, room));
  }
  return (negative ? -magnitude : magnitude) & type.lane_mask();
}

bool reals_match(double actual, double expected, ElementType type, const Allowance& tolerance) {
  if (actual == expected || (std::isnan(actual) && std::isnan(expected))) return true;
  const RealFormat format = format_of(type);
  // The format's way to say "any value", for functions such as mad() that have no required accuracy.
  if (tolerance.in_ulps && tolerance.real >= std::ldexp(1.0, format.digits)) return true;
  if (!std::isfinite(actual) || !std::isfinite(expected)) return false;
  const int exponent = std::ilogb(std::max(std::abs(expected), format.least_normal));
  return std::abs(actual - expected) <=
         (tolerance.in_ulps ? std::ldexp(tolerance.real, exponent - format.digits + 1) : tolerance.real);
}

bool lanes_match(uint64_t actual, uint64_t expected, const Values& values) {
  const ElementType type = values.type;
  if (type.is_float()) {
    return reals_match(real_of(type, actual), real_of(type, expected), type, values.tolerance);
  }
  // With the sign bit flipped, signed numbers are in the order of unsigned ones.
  const uint64_t flip = type.is_signed() ? type.sign_bit() : 0;
  const auto [low, high] = std::minmax({actual ^ flip, expected ^ flip});
  return high - low <= values.tolerance.whole;
}

// As a float, the usual poison is so near 0 that a tolerance can reach it.
uint64_t poison_lane(uint64_t expected, const Values& values) {
  const uint64_t usual = 0xa5a5a5a5a5a5a5a5 & values.type.lane_mask();
  return lanes_match(usual, expected, values) ? ~usual & values.type.lane_mask() : usual;
}

// Calls `visit(element, lane, offset, bits)` for each lane, but not for padding.
template <class Visit>
void each_lane(const Values& values, Visit visit) {
  const ElementType type = values.type;
  size_t in_pattern = 0;
  for (uint64_t element = 0; element < values.count; ++element) {
    for (size_t lane = 0; lane < type.lanes; ++lane) {
      visit(element, lane, element * type.size() + lane * type.lane_size,
            load_lane(type, &values.pattern[in_pattern]));
      in_pattern += type.lane_size;
      if (in_pattern == values.pattern.size()) in_pattern = 0;
    }
  }
}

template <class Change>
Bytes laid_out_with(const Values& values, Change change) {
  Bytes bytes(values.size());
  each_lane(values, [&](uint64_t, size_t, size_t offset, uint64_t bits) {
    bits = change(bits);
    std::memcpy(&bytes[offset], &bits, values.type.lane_size);
  });
  return bytes;
}

std::string lane_text(uint64_t bits, ElementType type) {
  std::string number = std::to_string(bits);
  if (type.is_signed()) {
    number = std::to_string(signed_value(type, bits));
  } else if (type.is_float()) {
    const double real = real_of(type, bits);
    number = type.lane_size == 8 ? fmt::format("{}", real) : fmt::format("{}", static_cast<float>(real));
  }
  return fmt::format("{} (0x{:0{}x})", number, bits, 2 * type.lane_size);
}

std::string tolerance_text(const Allowance& tolerance) {
  if (tolerance.whole > 0) return fmt::format(" within {}", tolerance.whole);
  return tolerance.real > 0 ? fmt::format(" within {}{}", tolerance.real, tolerance.in_ulps ? " ulp" : "")
                            : "";
}

}  // namespace

uint64_t parse_count(std::string_view word) { return parse_integer(word, element_type<uint64_t>, "64 bits"); }

double parse_real(std::string_view word) {
  const std::string text(word);
  char* end = nullptr;
  const double real = std::strtod(text.c_str(), &end);
  if (text.empty() || end != text.c_str() + text.size()) {
    throw std::invalid_argument(fmt::format("'{:.40}' is not a number", word));
  }
  return real;
}

uint64_t parse_lane(std::string_view word, ElementType type) {
  return type.is_float() ? nearest_bits(type, parse_real(word))
                         : parse_integer(word, type, type.lane().name());
}

void append_lane(Bytes& bytes, uint64_t bits, ElementType type) {
  for (size_t byte = 0; byte < type.lane_size; ++byte) bytes.push_back(bits >> 8 * byte);
}

Bytes laid_out(const Values& values) {
  return laid_out_with(values, [](uint64_t bits) { return bits; });
}

Bytes poison_for(const Values& expected) {
  return laid_out_with(expected, [&](uint64_t bits) { return poison_lane(bits, expected); });
}

std::optional<std::string> difference(const Bytes& actual, const Values& expected, bool poisoned) {
  const ElementType type = expected.type;
  uint64_t differing = 0;
  uint64_t last_differing = UINT64_MAX;
  std::string first;
  each_lane(expected, [&](uint64_t element, size_t lane, size_t offset, uint64_t wanted) {
    const uint64_t got = load_lane(type, &actual[offset]);
    if (got == wanted || element == last_differing) return;
    const bool unwritten = poisoned && got == poison_lane(wanted, expected);
    // A tolerance may be wide enough to take any poison. Only a narrow lane holds that by chance.
    if (lanes_match(got, wanted, expected) && (!unwritten || type.lane_size < 4)) return;
    last_differing = element;
    if (differing++ > 0) return;
    first = fmt::format("{}{}: expected {}{}, got {}{}", element,
                        type.lanes == 1 ? "" : fmt::format(".s{:x}", lane), lane_text(wanted, type),
                        tolerance_text(expected.tolerance), lane_text(got, type),
                        unwritten ? " (never written)" : "");
  });
  if (differing == 0) return std::nullopt;
  return fmt::format("{} of {} {} values differ; first at {}", differing, expected.count, type.name(), first);
}

std::optional<WrongLane> first_wrong_lane(const Bytes& actual, const Values& expected) {
  std::optional<WrongLane> first;
  each_lane(expected, [&](uint64_t, size_t, size_t offset, uint64_t wanted) {
    const auto is_right = [&expected, wanted](uint64_t bits) {
      return bits == wanted || lanes_match(bits, wanted, expected);
    };
    if (!first && !is_right(load_lane(expected.type, &actual[offset]))) first = {offset, wanted, is_right};
  });
  return first;
}

}  // namespace ocltst::kerneltests
