#pragma once

#include "launch.hpp"

namespace ocltst::replay {

// The calls that make the launch, and compare what is expected of it.
Script script_of(const Launch& launch);

// The same for several in one context. It compares nothing, and answers with what each leaves in its
// memories.
Script script_that_answers(const std::vector<Launch>& launches);

}  // namespace ocltst::replay
