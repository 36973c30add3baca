#pragma once

#include "format.hpp"
#include "words.hpp"

namespace ocltst::kerneltests {

// Adds what follows arg_in: or arg_out: to `test`. Throws std::invalid_argument.
void read_argument(Words& words, bool output, size_t line, Case& test);

}  // namespace ocltst::kerneltests
