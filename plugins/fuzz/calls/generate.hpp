#pragma once

#include "sequence.hpp"

namespace ocltst::fuzz::calls {

// A valid sequence that needs none but these features.
Sequence generate_sequence(uint64_t seed, const Features& features);

}  // namespace ocltst::fuzz::calls
