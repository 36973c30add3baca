// What stands in the guards, and in the bytes that nothing wrote, while a launch runs on copies.
#pragma once

#include <array>

#include "launch.hpp"

namespace ocltst::memcheck {

enum class Poison {
  zero,
  mild,   // Safe as an index or a count; negative as a float.
  large,  // As any kind of number, and finite. None of its bytes is 0.
  ones,   // A NaN, or -1.
};

// It repeats from the start of the region's copy. Each region has its own, so that a copy from one to another
// shows.
using Pattern = std::array<unsigned char, 16>;
Pattern pattern_of(Poison poison, const Region& region, size_t variant);

}  // namespace ocltst::memcheck
