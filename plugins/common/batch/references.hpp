// References that OpenCL C and SPIR-V have in common.
#pragma once

#include <optional>
#include <string_view>

#include "call.hpp"

namespace clc {

inline Wanted if_defined(std::optional<Wide> lane) { return lane ? Wanted(*lane) : Open{}; }

// The row of built_ins() with this name, for a first argument of this type, lane by lane.
Reference like_built_in(std::string_view name, size_t arity, Type first);

// A lane of an argument that is only moved, unless the device may change it on the way.
Wanted moved(const Place& at, size_t argument, size_t lane);

// The distance from one number of the type to the next, at this magnitude.
Exact ulp_at(Type type, Exact value);

// OpenCL C, "Extended Bit Operations". The arguments are in the order that they have there.
Wanted inserted_field(const Place& at);
Reference extracted_field(bool with_sign);
Wanted reversed_bits(const Place& at);

// The dot product of the four bytes of x and of y, read as these types. A z is added with saturation.
Reference dot_of_bytes(Type x_byte, Type y_byte);

}  // namespace clc
