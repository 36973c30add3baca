// Whether a launch uses some bytes of its memory, seen by running it with poison in their place.
#pragma once

#include "rehearsal.hpp"

namespace ocltst::memcheck {

// The offset in the storage of one that it writes, or, if `counts_reads`, one that its result depends on.
// Throws Obstacle.
std::optional<uint64_t> probe(Rehearsal& rehearsal, const Storage* storage, const ByteSet& bytes,
                              bool counts_reads);

}  // namespace ocltst::memcheck
