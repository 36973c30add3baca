#pragma once

#include <string>

#include "tally.hpp"

namespace accuracy {

// An SVG of the worst error against the first argument's sign and exponent. `title` holds no markup.
std::string plot(const Tally& tally, double limit, std::string_view title);

}  // namespace accuracy
