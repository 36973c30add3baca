// Follows what is not defined through the memory of a script.
#pragma once

#include "script.hpp"

namespace ocltst::replay {

// `marks` has a number for each step whose result is not defined, and `none` for the others. Gives the same,
// with each mark also on the steps that may read what its step has written, and so on.
std::vector<Index> spread(const Script& script, std::vector<Index> marks);

// Whether the host surely gave that byte of a comparison's data its value, by a write, a fill or a map.
bool is_from_host(const Script& script, Index comparison, uint64_t offset);

}  // namespace ocltst::replay
