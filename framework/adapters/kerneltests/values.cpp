#include "values.hpp"

#include <CL/cl_half.h>
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

namespace ocltst::kerneltests {
namespace {

static_assert(std::endian::native == std::endian::little, "a lane is copied as the low bytes of its bits");

constexpr Type kScalars[] = {
    {"char", Type::kSigned, 1},     {"uchar", Type::kUnsigned, 1}, {"short", Type::kSigned, 2},
    {"ushort", Type::kUnsigned, 2}, {"int", Type::kSigned, 4},     {"uint", Type::kUnsigned, 4},
    {"long", Type::kSigned, 8},     {"ulong", Type::kUnsigned, 8}, {"half", Type::kFloat, 2},
    {"float", Type::kFloat, 4},     {"double", Type::kFloat, 8}};

uint64_t all_bits(Type type) { return UINT64_MAX >> (64 - 8 * type.lane_size); }
uint64_t sign_bit(Type type) { return all_bits(type) / 2 + 1; }

uint64_t lane_at(const Bytes& bytes, size_t offset, Type type) {
  uint64_t bits = 0;
  std::memcpy(&bits, &bytes[offset], type.lane_size);
  return bits;
}

double real_of(uint64_t bits, Type type) {
  if (type.lane_size == 2) return cl_half_to_float(bits);
  return type.lane_size == 4 ? std::bit_cast<float>(static_cast<uint32_t>(bits))
                             : std::bit_cast<double>(bits);
}

uint64_t bits_of(double real, Type type) {
  if (type.lane_size == 2) return cl_half_from_double(real, CL_HALF_RTE);
  return type.lane_size == 4 ? std::bit_cast<uint32_t>(static_cast<float>(real))
                             : std::bit_cast<uint64_t>(real);
}

// Keeps the low bits, as a cast does: piglit's files give 0xdead for a char.
uint64_t parse_integer(std::string_view word, Type type) {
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
  const uint64_t most_negative = type.kind == Type::kSigned ? uint64_t{1} << 63 : 0;
  if (error != std::errc{} || (negative && magnitude > most_negative)) {
    throw std::invalid_argument(fmt::format("{:.40} does not fit in {}", word, type.lane_name));
  }
  return (negative ? -magnitude : magnitude) & all_bits(type);
}

bool reals_match(double actual, double expected, Type type, const Allowance& tolerance) {
  if (actual == expected || (std::isnan(actual) && std::isnan(expected))) return true;
  struct Precision {
    int digits;
    int least_exponent;
  };
  constexpr Precision kBySize[] = {{11, -14}, {24, -126}, {53, -1022}};
  const auto [digits, least_exponent] = kBySize[type.lane_size / 4];
  // The format's way to say "any value", for functions such as mad() that have no required accuracy.
  if (tolerance.in_ulps && tolerance.real >= std::ldexp(1.0, digits)) return true;
  if (!std::isfinite(actual) || !std::isfinite(expected)) return false;
  const int exponent = expected == 0 ? least_exponent : std::max(std::ilogb(expected), least_exponent);
  return std::abs(actual - expected) <=
         (tolerance.in_ulps ? std::ldexp(tolerance.real, exponent - digits + 1) : tolerance.real);
}

bool lanes_match(uint64_t actual, uint64_t expected, const Values& values) {
  const Type type = values.type;
  if (type.kind == Type::kFloat) {
    return reals_match(real_of(actual, type), real_of(expected, type), type, values.tolerance);
  }
  // With the sign bit flipped, signed numbers are in the order of unsigned ones.
  const uint64_t flip = type.kind == Type::kSigned ? sign_bit(type) : 0;
  const auto [low, high] = std::minmax({actual ^ flip, expected ^ flip});
  return high - low <= values.tolerance.whole;
}

// As a float, the usual poison is so near 0 that a tolerance can reach it.
uint64_t poison_lane(uint64_t expected, const Values& values) {
  const uint64_t usual = 0xa5a5a5a5a5a5a5a5 & all_bits(values.type);
  return lanes_match(usual, expected, values) ? ~usual & all_bits(values.type) : usual;
}

// Calls `visit(element, lane, offset, bits)` for each lane, but not for padding.
template <class Visit>
void each_lane(const Values& values, Visit visit) {
  const Type type = values.type;
  size_t in_pattern = 0;
  for (uint64_t element = 0; element < values.count; ++element) {
    for (size_t lane = 0; lane < type.lanes; ++lane) {
      visit(element, lane, element * type.size() + lane * type.lane_size,
            lane_at(values.pattern, in_pattern, type));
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

std::string lane_text(uint64_t bits, Type type) {
  std::string number = std::to_string(bits);
  if (type.kind == Type::kSigned) {
    number = std::to_string(static_cast<int64_t>((bits ^ sign_bit(type)) - sign_bit(type)));
  } else if (type.kind == Type::kFloat) {
    const double real = real_of(bits, type);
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

std::optional<Type> Type::named(std::string_view name) {
  for (Type type : kScalars) {
    if (!name.starts_with(type.lane_name)) continue;
    for (const size_t count : {1, 2, 3, 4, 8, 16}) {
      type.lanes = count;
      if (type.name() == name) return type;
    }
  }
  return std::nullopt;
}

std::string Type::name() const { return std::string(lane_name) + (lanes == 1 ? "" : std::to_string(lanes)); }

double parse_real(std::string_view word) {
  const std::string text(word);
  char* end = nullptr;
  const double real = std::strtod(text.c_str(), &end);
  if (text.empty() || end != text.c_str() + text.size()) {
    throw std::invalid_argument(fmt::format("'{:.40}' is not a number", word));
  }
  return real;
}

uint64_t parse_lane(std::string_view word, Type type) {
  return type.kind == Type::kFloat ? bits_of(parse_real(word), type) : parse_integer(word, type);
}

void append_lane(Bytes& bytes, uint64_t bits, Type type) {
  for (size_t byte = 0; byte < type.lane_size; ++byte) bytes.push_back(bits >> 8 * byte);
}

Bytes laid_out(const Values& values) {
  return laid_out_with(values, [](uint64_t bits) { return bits; });
}

Bytes poison_for(const Values& expected) {
  return laid_out_with(expected, [&](uint64_t bits) { return poison_lane(bits, expected); });
}

std::optional<std::string> difference(const Bytes& actual, const Values& expected, bool poisoned) {
  const Type type = expected.type;
  uint64_t differing = 0;
  uint64_t last_differing = UINT64_MAX;
  std::string first;
  each_lane(expected, [&](uint64_t element, size_t lane, size_t offset, uint64_t wanted) {
    const uint64_t got = lane_at(actual, offset, type);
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

}  // namespace ocltst::kerneltests
