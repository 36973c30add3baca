// OpenCL C, "Integer Functions", and those of "Relational Functions" that look at bits.
#include <bit>

#include "tables.hpp"

namespace clc {
namespace {

// Two ulongs multiply to more than a Wide holds.
Wide product_high(In a) {
  __extension__ using Unsigned = unsigned __int128;
  return a.type.is_signed() ? a.x * a.y >> a.type.bits()
                            : Wide(Unsigned(a.x) * Unsigned(a.y) >> a.type.bits());
}

Outcome saturated_mad(In a) {
  return !a.type.is_signed() && product_high(a) != 0 ? most(a.type) : saturate(a.type, a.x * a.y + a.z);
}

Outcome rotated(In a) {
  const int by = bits_of(a.type, a.y) % a.type.bits();
  const Wide bits = bits_of(a.type, a.x);
  return bits << by | bits >> (a.type.bits() - by);
}

Outcome leading_zeros(In a) { return std::countl_zero(bits_of(a.type, a.x)) - 64 + a.type.bits(); }
Outcome trailing_zeros(In a) { return std::min(std::countr_zero(bits_of(a.type, a.x)), a.type.bits()); }

bool has_24_bits(In a) { return fits(a.type, a.x * 256) && fits(a.type, a.y * 256); }

Outcome selected(In a) {
  const bool second = a.type.lanes > 1 ? (a.z & a.type.sign_bit()) != 0 : a.z != 0;
  return second ? a.y : a.x;
}

// The bits of a NaN are up to the device.
Outcome selected_bits(In a) {
  const Wide bits = (a.x & ~a.z) | (a.y & a.z);
  if (!a.type.is_float()) return bits;
  if (std::isunordered(real_x(a), real_y(a)) || std::isnan(real_z(a))) return std::nullopt;
  return only_if(a.device.holds(a.type, ocltst::real_of(a.type, bits)), bits);
}

using enum BuiltIn::Domain;
using enum BuiltIn::Shape;

constexpr BuiltIn kIntegerRows[] = {
    {"abs", 1, kAnyInteger, [](In a) -> Outcome { return std::max(a.x, -a.x); }, kGivesUnsigned},
    {"abs_diff", 2, kAnyInteger, [](In a) -> Outcome { return std::max(a.x - a.y, a.y - a.x); },
     kGivesUnsigned},
    {"add_sat", 2, kAnyInteger, [](In a) -> Outcome { return saturate(a.type, a.x + a.y); }},
    {"sub_sat", 2, kAnyInteger, [](In a) -> Outcome { return saturate(a.type, a.x - a.y); }},
    {"hadd", 2, kAnyInteger, [](In a) -> Outcome { return (a.x + a.y) >> 1; }},
    {"rhadd", 2, kAnyInteger, [](In a) -> Outcome { return (a.x + a.y + 1) >> 1; }},
    {"min", 2, kAnyInteger, [](In a) -> Outcome { return std::min(a.x, a.y); }},
    {"max", 2, kAnyInteger, [](In a) -> Outcome { return std::max(a.x, a.y); }},
    {"clamp", 3, kAnyInteger, [](In a) { return only_if(a.y <= a.z, std::min(std::max(a.x, a.y), a.z)); },
     kUniform, 110},
    {"clz", 1, kAnyInteger, leading_zeros},
    {"ctz", 1, kAnyInteger, trailing_zeros, kUniform, 200},
    {"popcount", 1, kAnyInteger, [](In a) -> Outcome { return std::popcount(bits_of(a.type, a.x)); },
     kUniform, 120},
    {"mul_hi", 2, kAnyInteger, [](In a) -> Outcome { return product_high(a); }},
    {"mad_hi", 3, kAnyInteger, [](In a) -> Outcome { return product_high(a) + a.z; }},
    {"mad_sat", 3, kAnyInteger, saturated_mad},
    {"rotate", 2, kAnyInteger, rotated},
    {"upsample", 2, kHasWiderType,
     [](In a) -> Outcome { return a.x << a.type.bits() | bits_of(a.type, a.y); }, kJoinsHalves},
    {"mul24", 2, k24Bits, [](In a) { return only_if(has_24_bits(a), a.x * a.y); }},
    {"mad24", 3, k24Bits, [](In a) { return only_if(has_24_bits(a), a.x * a.y + a.z); }},
    {"any", 1, kSignedInteger, [](In a) -> Outcome { return a.x < 0; }, kAnyLane},
    {"all", 1, kSignedInteger, [](In a) -> Outcome { return a.x < 0; }, kEveryLane},
    {"bitselect", 3, kAnyType, selected_bits},
    {"select", 3, kAnyType, selected, kTakesMask},
};

}  // namespace

std::span<const BuiltIn> integer_functions() { return kIntegerRows; }

}  // namespace clc
