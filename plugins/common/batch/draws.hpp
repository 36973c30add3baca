// Arguments for calls that edges_then_random() does not suit.
#pragma once

#include "call.hpp"

namespace clc {

// Sets each lane to what `lane()` gives.
template <class Lane>
void fill_lanes(Value& value, Lane lane) {
  for (size_t i = 0; i < value.type.lanes; ++i) value.set_lane(i, lane());
}

// A floating-point lane of either sign, from 2^least up to 2^most.
Wide real_between_powers(Type type, int least, int most, ocltst::Random& random);

// Floating-point arguments from 1/8 up to 16, whose products are far from the limits of any type.
void moderate_reals(std::span<Value> arguments, size_t item, ocltst::Random& random);

// The last two arguments are the offset and the length of a field within a lane of the first.
void bit_field(std::span<Value> arguments, size_t item, ocltst::Random& random);

// The first two arguments have four bytes each, which are often at their limits.
void extreme_bytes(std::span<Value> arguments, size_t item, ocltst::Random& random);

// A z that cancels the rounded product of x and y when it is added or subtracted, or nearly so.
void cancelling_product(std::span<Value> arguments, size_t item, ocltst::Random& random);

}  // namespace clc
