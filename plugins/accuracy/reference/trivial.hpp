// Most floats are so small or so large that a function of them needs no work. Each of these gives a block
// its values at once if all of it is in such a range, and else calls `function`.
#pragma once

#include <cfloat>
#include <cmath>

#include "vectorised.hpp"

namespace accuracy::fast {

constexpr double kNearZero = 0x1p-42;

template <Fast function>
void x_near_zero(Block& block) {
  if (!all_between(block, -kNearZero, kNearZero)) return function(block);
  block.reference = block.x;
}

template <Fast function>
void one_near_zero(Block& block) {
  if (!all_between(block, -kNearZero, kNearZero)) return function(block);
  block.reference.fill(1);
}

// For a base of at least 2.
template <Fast function>
void exponential(Block& block) {
  if (all_between(block, 256, FLT_MAX)) return block.reference.fill(DBL_MAX);
  if (all_between(block, -FLT_MAX, -256)) return block.reference.fill(0x1p-256);
  one_near_zero<function>(block);
}

template <Fast function>
void logarithm(Block& block) {
  if (!all_between(block, -FLT_MAX, -FLT_TRUE_MIN)) return function(block);
  block.reference.fill(NAN);
}

// For one that is odd, and within 2^-40 of 1 from 16 on.
template <Fast function>
void saturating(Block& block) {
  if (all_between(block, 16, FLT_MAX)) return block.reference.fill(1);
  if (all_between(block, -FLT_MAX, -16)) return block.reference.fill(-1);
  function(block);
}

}  // namespace accuracy::fast
