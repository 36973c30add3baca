#include "draws.hpp"

#include <ocltst/clc/conversions.hpp>

namespace clc {
namespace {

constexpr size_t kEdgeCount = 16;
using Edges = std::array<uint64_t, kEdgeCount>;

Edges integer_edges(Type type) {
  const uint64_t sign = type.sign_bit(), root = uint64_t{1} << type.bits() / 2, ones = UINT64_MAX;
  return {0,        1,        2,        3,    ones,     ones - 1, sign,     sign + 1,
          sign - 1, sign - 2, sign / 2, root, root - 1, -root,    ones / 3, ones / 3 * 2};
}

Edges real_edges(Type type) {
  const uint64_t minus = type.sign_bit(), least_normal = uint64_t{1} << (ocltst::format_of(type).digits - 1);
  const uint64_t infinity = minus - least_normal, largest = infinity - 1, one = infinity / 2 & infinity;
  const uint64_t quiet_nan = infinity + least_normal / 2, signalling_nan = infinity + 1;
  // clang-format off
  return {0, minus, one, minus + one, one + 1, one - least_normal, largest, minus + largest,
          least_normal, minus + least_normal, 1, minus + least_normal - 1,
          infinity, minus + infinity, quiet_nan, minus + signalling_nan};
  // clang-format on
}

void set_edges(Value& value, size_t argument, size_t item) {
  const Edges edges = value.type.is_float() ? real_edges(value.type) : integer_edges(value.type);
  for (size_t i = 0; i < value.type.lanes; ++i) {
    const size_t pair = item + 37 * i, row = pair / kEdgeCount;
    value.set_lane(i, edges[(argument == 0 ? pair : row + (argument - 1) * pair) % kEdgeCount]);
  }
}

}  // namespace

void edges_then_random(std::span<Value> arguments, size_t item, ocltst::Random& random) {
  for (size_t a = 0; a < arguments.size(); ++a) {
    Value& value = arguments[a];
    if (item < kEdgeCount * kEdgeCount) {
      set_edges(value, a, item);
      continue;
    }
    for (size_t i = 0; i < value.type.lanes; ++i) {
      const Wide any = value.type.is_float() ? random.next() : draw(value.type, random);
      value.set_lane(i, a == 1 && random.next() % 4 == 0 ? arguments[0].lane(i) + any % 2 : any);
    }
  }
}

Wide real_between_powers(Type type, int least, int most, ocltst::Random& random) {
  const double magnitude = std::ldexp(random.between(1.0, 2.0), random.between(least, most - 1));
  return ocltst::nearest_bits(type, random.next() % 2 ? magnitude : -magnitude);
}

void moderate_reals(std::span<Value> arguments, size_t /*item*/, ocltst::Random& random) {
  for (Value& value : arguments)
    fill_lanes(value, [&] { return real_between_powers(value.type, -3, 4, random); });
}

void bit_field(std::span<Value> arguments, size_t item, ocltst::Random& random) {
  edges_then_random(arguments, item, random);
  const auto up_to = [&](int most) {
    return std::clamp(random.between(-most / 4, most + most / 4), 0, most);
  };
  const int bits = arguments[0].type.bits(), offset = up_to(bits);
  arguments.last(2)[0].set_lane(0, offset);
  arguments.last(2)[1].set_lane(0, up_to(bits - offset));
}

void extreme_bytes(std::span<Value> arguments, size_t item, ocltst::Random& random) {
  edges_then_random(arguments, item, random);
  for (Value& value : arguments.first(2)) {
    const std::array<uint8_t, 4> limits{0x7f, 0x80, 0xff, 0};
    const uint8_t usual = limits[random.next() % limits.size()];
    std::array<uint8_t, 4> bytes{};
    for (uint8_t& byte : bytes) byte = random.next() % 4 < item % 5 ? random.next() : usual;
    value = Value::load(value.type, bytes.data());
  }
}

void cancelling_product(std::span<Value> arguments, size_t /*item*/, ocltst::Random& random) {
  const Type type = arguments[0].type;
  // What rounding drops of these products is a normal number, even for halves.
  for (Value& factor : arguments.first(2))
    fill_lanes(factor, [&] { return real_between_powers(type, 4, 7, random); });
  for (size_t i = 0; i < type.lanes; ++i) {
    const Exact product = value_of(type, arguments[0].lane(i)) * value_of(type, arguments[1].lane(i));
    arguments[2].set_lane(i, rounded(type, random.next() % 2 ? product : -product) + random.next() % 2);
  }
}

}  // namespace clc
