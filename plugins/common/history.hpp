// Whether atomic operations on one cell can have happened one at a time.
#pragma once

#include <map>
#include <string>

#include "types.hpp"

namespace clc {

// What the operations say they did: each found one value and left another.
using Changes = std::multimap<Wide, Wide>;

// Why the changes cannot be put in one order that leads from `first` to `last`, or "".
std::string flaw_in_history(Type type, Wide first, Changes changes, Wide last);

}  // namespace clc
