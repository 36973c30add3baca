#include "built_ins.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "conversions.hpp"
#include "tables.hpp"

namespace clc {
namespace {

bool accepts(const BuiltIn& function, std::span<const Value> arguments) {
  if (arguments.size() != function.arity || !function.takes(arguments[0].type)) return false;
  for (size_t i = 1; i < arguments.size(); ++i) {
    const Type wanted = function.parameter(arguments[0].type, i);
    if (arguments[i].type != wanted && arguments[i].type != wanted.lane()) return false;
  }
  return true;
}

}  // namespace

Outcome correctly_rounded(In a, Exact result) {
  if (!a.device.holds(a.type, result)) return std::nullopt;
  if (a.device.embedded && result == 0 && std::signbit(result)) return std::nullopt;
  const Wide nearest = rounded(a.type, result);
  // Only for halves is `result` always precise, so that it shows when no rounding is needed.
  const bool precise = a.type.lane() == kHalf && value_of(a.type, nearest) == result;
  return only_if(precise || a.device.has(a.type, CL_FP_ROUND_TO_NEAREST), nearest);
}

bool BuiltIn::takes(Type first) const {
  if (domain == kAnyType) return true;
  if (first.is_float()) return domain == kAnyReal;
  switch (domain) {
    case kSignedInteger:
      return first.is_signed();
    case k24Bits:
      return first.lane_size == 4;
    case kHasWiderType:
      return first.lane_size <= 4;
    case kPromotedInteger:
      return first.lanes > 1 || first.lane_size >= 4;
    default:
      return domain == kAnyInteger;
  }
}

Type BuiltIn::parameter(Type first, size_t index) const {
  if (index + 1 < arity) return first;
  if (shape == kJoinsHalves) return unsigned_of(first);
  if (shape == kTakesInt) return kInt.vector(first.lanes);
  return shape == kTakesMask && first.is_float() ? signed_of(first) : first;
}

Type BuiltIn::result(Type first) const {
  switch (shape) {
    case kGivesUnsigned:
      return unsigned_of(first);
    case kGivesTruth:
      return relational_of(first);
    case kJoinsHalves:
      return {first.kind, 2 * first.lane_size, first.lanes};
    case kAnyLane:
    case kEveryLane:
      return kInt;
    default:
      return first;
  }
}

Outcome BuiltIn::lane(const Operands& operands) const {
  const std::array arguments{operands.x, operands.y, operands.z};
  for (size_t i = 0; operands.type.is_float() && i < arity; ++i) {
    const Type type = parameter(operands.type, i);
    if (!operands.device.holds(type, value_of(type, arguments[i]))) return std::nullopt;
  }
  const Outcome outcome = reference(operands);
  if (!outcome) return std::nullopt;
  return wrap(result(operands.type), shape == kGivesTruth && operands.type.lanes > 1 ? -*outcome : *outcome);
}

std::optional<Value> BuiltIn::operator()(std::span<const Value> arguments, const Arithmetic& device) const {
  if (!accepts(*this, arguments)) {
    std::string types;
    for (const Value& argument : arguments) types += (types.empty() ? "" : ", ") + argument.type.name();
    throw std::invalid_argument(fmt::format("{} does not take ({})", name, types));
  }
  const Type first = arguments[0].type;
  const auto at = [&](size_t index, size_t place) {
    return index < arity ? arguments[index].lane(place) : 0;
  };
  Value value{result(first)};
  for (size_t i = 0; i < first.lanes; ++i) {
    const Outcome outcome = lane({first, at(0, i), at(1, i), at(2, i), device});
    if (!outcome) return std::nullopt;
    value.set_lane(i, *outcome);
  }
  if (shape != kAnyLane && shape != kEveryLane) return value;
  const size_t holding = std::ranges::count(value.bits, 1);
  return Value::filled(kInt, shape == kAnyLane ? holding > 0 : holding == first.lanes);
}

const std::vector<BuiltIn>& built_ins() {
  static const std::vector<BuiltIn> all = [] {
    std::vector<BuiltIn> rows;
    for (const auto part : {operators(), integer_functions(), real_functions()}) {
      rows.insert(rows.end(), part.begin(), part.end());
    }
    return rows;
  }();
  return all;
}

const BuiltIn* find_built_in(std::string_view name, size_t arity, Type first) {
  const auto found = std::ranges::find_if(built_ins(), [&](const BuiltIn& row) {
    return row.name == name && row.arity == arity && row.takes(first);
  });
  return found == built_ins().end() ? nullptr : &*found;
}

}  // namespace clc
