#include "value.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

#include <ocltst/sdk/lane_bits.hpp>

namespace clc {
namespace {

std::string integer_literal(Type type, Wide value) {
  if (type.lane_size < 4) return fmt::format("({}){}", type.name(), value);
  const std::string suffix = std::string(type.is_signed() ? "" : "U") + (type.lane_size == 8 ? "L" : "");
  if (value >= 0) return fmt::format("{}{}", value, suffix);
  // The magnitude of the least has a wider type.
  return value == least(type) ? fmt::format("({}{} - 1)", value + 1, suffix)
                              : fmt::format("({}{})", value, suffix);
}

std::string real_literal(Type type, uint64_t bits) {
  const double real = ocltst::real_of(type, bits);
  if (std::isnan(real))
    return fmt::format("as_{}({})", type.name(), integer_literal(unsigned_of(type), bits));
  const char* suffix = type == kHalf ? "h" : type == kFloat ? "f" : "";
  const std::string cast = type == kFloat ? "" : fmt::format("({})", type.name());
  // fmt 10 gives zero the least exponent.
  const std::string digits = real == 0 ? "0x0p+0" : fmt::format("{:a}", std::abs(real));
  const std::string magnitude = std::isinf(real) ? cast + "INFINITY" : digits + suffix;
  return std::signbit(real) ? fmt::format("(-{})", magnitude) : magnitude;
}

}  // namespace

Value Value::filled(Type type, Wide lane) {
  Value value{type};
  std::fill_n(value.bits.begin(), type.lanes, bits_of(type, lane));
  return value;
}

Value Value::load(Type type, const uint8_t* bytes) {
  Value value{type};
  for (size_t i = 0; i < type.lanes; ++i) value.bits[i] = ocltst::load_lane(type, bytes + i * type.lane_size);
  return value;
}

void Value::store(uint8_t* bytes) const {
  for (size_t i = 0; i < type.lanes; ++i) std::memcpy(bytes + i * type.lane_size, &bits[i], type.lane_size);
}

bool is_nan(Type type, Wide lane) { return type.is_float() && std::isnan(ocltst::real_of(type, lane)); }

std::string number_text(Type type, Wide lane) {
  return type.is_float() ? fmt::format("{}", ocltst::real_of(type, lane)) : fmt::format("{}", lane);
}

bool matches(const Value& actual, const Value& expected) {
  const Type type = expected.type;
  return actual.type == type &&
         std::ranges::equal(actual.bits, expected.bits, [&](uint64_t one, uint64_t other) {
           return one == other || (is_nan(type, one) && is_nan(type, other));
         });
}

std::string literal(const Value& value) {
  const Type type = value.type.lane();
  std::string lanes;
  for (size_t i = 0; i < value.type.lanes; ++i) {
    if (i > 0) lanes += ", ";
    lanes += type.is_float() ? real_literal(type, value.bits[i]) : integer_literal(type, value.lane(i));
  }
  return value.type.lanes == 1 ? lanes : fmt::format("({})({})", value.type.name(), lanes);
}

std::optional<Value> reinterpret(const Value& value, Type to) {
  if (unsigned_of(to) != unsigned_of(value.type)) return std::nullopt;
  if (std::ranges::any_of(value.bits, [&](uint64_t bits) { return is_nan(value.type, bits); }))
    return std::nullopt;
  return Value{to, value.bits};
}

}  // namespace clc
