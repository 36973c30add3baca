#include "references.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include <ocltst/clc/built_ins.hpp>
#include <ocltst/clc/conversions.hpp>

namespace clc {

Reference like_built_in(std::string_view name, size_t arity, Type first) {
  const BuiltIn* row = find_built_in(name, arity, first);
  if (!row) throw std::invalid_argument(fmt::format("no reference for {} of {}", name, first.name()));
  return [=](const Place& at) {
    const auto argument = [&](size_t i) { return i < arity ? wrap(row->parameter(first, i), at[i]) : 0; };
    return if_defined(row->lane({first, argument(0), argument(1), argument(2), at.device}));
  };
}

Wanted moved(const Place& at, size_t argument, size_t lane) {
  const Value& from = at.arguments[argument];
  if (from.type.is_float() && !at.device.holds(from.type, value_of(from.type, from.lane(lane))))
    return Open{};
  return from.lane(lane);
}

Exact ulp_at(Type type, Exact value) {
  if (!std::isfinite(value)) return 0;
  const ocltst::RealFormat format = ocltst::format_of(type);
  return std::ldexp(Exact{1},
                    std::ilogb(std::max<Exact>(std::abs(value), format.least_normal)) - format.digits + 1);
}

Wanted inserted_field(const Place& at) {
  const Wide field = ((Wide{1} << at[3]) - 1) << at[2];
  return (at[0] & ~field) | ((at[1] & field >> at[2]) << at[2]);
}

Reference extracted_field(bool with_sign) {
  return [=](const Place& at) -> Wanted {
    const Wide past = Wide{1} << at[2], field = at[0] >> at[1] & (past - 1);
    return with_sign && 2 * field >= past ? field - past : field;
  };
}

Wanted reversed_bits(const Place& at) {
  const Wide bits = at[0];
  Wide reversed = 0;
  for (int i = 0; i < at.arguments[0].type.bits(); ++i) reversed = reversed << 1 | (bits >> i & 1);
  return reversed;
}

Reference dot_of_bytes(Type x_byte, Type y_byte) {
  return [=](const Place& at) -> Wanted {
    std::array<uint8_t, 4> x{}, y{};
    at.arguments[0].store(x.data());
    at.arguments[1].store(y.data());
    Wide sum = 0;
    for (size_t i = 0; i < x.size(); ++i) sum += wrap(x_byte, x[i]) * wrap(y_byte, y[i]);
    return at.arguments.size() == 2 ? sum : saturate(at.arguments[2].type, sum + at[2]);
  };
}

}  // namespace clc
