// Reads the part of a row between its braces.
#pragma once

#include "table.hpp"

namespace ocltst::api {

// For a row that has no braces: what its types, and OpenCL's way of naming functions, imply.
std::string implied_effects(Function& function);

// Throws std::runtime_error with the cause. Afterwards every effect has the parts that it needs.
void parse_effects(std::string_view text, Function& function);

}  // namespace ocltst::api
