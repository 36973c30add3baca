// A scalar or a vector of OpenCL C.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "types.hpp"

namespace clc {

struct Value {
  // With `lane`, wrapped, in every lane.
  static Value filled(Type type, Wide lane);
  // From memory as a device lays it out.
  static Value load(Type type, const uint8_t* bytes);

  // Leaves the padding of a vector of three alone.
  void store(uint8_t* bytes) const;
  // A scalar has its value at every index, as it does when it is widened.
  Wide lane(size_t index) const { return wrap(type, bits[type.lanes == 1 ? 0 : index]); }
  void set_lane(size_t index, Wide value) { bits[index] = bits_of(type, value); }
  bool operator==(const Value&) const = default;

  Type type;
  std::array<uint64_t, 16> bits{};  // Zero beyond the type's lanes and their size.
};

bool is_nan(Type type, Wide lane);

// For a message: "-3", "0.25".
std::string number_text(Type type, Wide lane);

// Whether a device that gives `actual` is right. Any NaN is as good as another.
bool matches(const Value& actual, const Value& expected);

// An expression of just this type and these bits, which can stand beside any binary operator. Only one with a
// NaN is no constant expression.
std::string literal(const Value& value);

// as_TYPE(value). Nothing if the result is up to the device: for another size or count of lanes, or a NaN.
std::optional<Value> reinterpret(const Value& value, Type to);

}  // namespace clc
