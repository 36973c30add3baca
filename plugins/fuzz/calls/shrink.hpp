#pragma once

#include <functional>
#include <vector>

#include "sequence.hpp"

namespace ocltst::fuzz::calls {

// It only ever takes away. It may change nothing, or leave a sequence that is not valid.
using Edit = std::function<void(Sequence&)>;

// The boldest first.
std::vector<Edit> edits_of(const Sequence& sequence);

}  // namespace ocltst::fuzz::calls
