// The parts of built_ins(), and what their references share.
#pragma once

#include "built_ins.hpp"

namespace clc {

std::span<const BuiltIn> operators();
std::span<const BuiltIn> integer_functions();
std::span<const BuiltIn> real_functions();

using In = const Operands&;

inline Outcome only_if(bool defined, Wide result) { return defined ? Outcome(result) : std::nullopt; }

inline double real_x(In a) { return ocltst::real_of(a.type, a.x); }
inline double real_y(In a) { return ocltst::real_of(a.type, a.y); }
inline double real_z(In a) { return ocltst::real_of(a.type, a.z); }

template <class Relation>
Outcome reals_are(In a) {
  return Relation()(real_x(a), real_y(a));
}

// For a result that the type has as it is.
inline Outcome unrounded(In a, double result) {
  return only_if(a.device.holds(a.type, result), ocltst::nearest_bits(a.type, result));
}

// For one that the device must round correctly. `result` is the precise one, or so near it that rounding
// again does no harm, as a double is for the sum or the product of two floats.
Outcome correctly_rounded(In a, Exact result);

}  // namespace clc
