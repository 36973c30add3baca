// SLEEF's double-precision functions over a block, in the instruction set that the block names.
#pragma once

#include "functions.hpp"

// The compiler makes a copy of the function for each instruction set, and the loader chooses. It does so
// before TSan has started, which then crashes.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define ACCURACY_VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define ACCURACY_VECTORISED
#endif

// Each with SLEEF's suffix for its accuracy. Its least, 3.5 ulps of a double, is plenty for floats.
// clang-format off
#define ACCURACY_SLEEF_FUNCTIONS(ONE, TWO) \
  ONE(acos, u35) ONE(acosh, u10) ONE(asin, u35) ONE(asinh, u10) ONE(atan, u35) ONE(atanh, u10) \
  ONE(cbrt, u35) ONE(cos, u35) ONE(cosh, u35) ONE(cospi, u05) ONE(erf, u10) ONE(erfc, u15) \
  ONE(exp, u10) ONE(exp10, u35) ONE(exp2, u35) ONE(expm1, u10) ONE(lgamma, u10) ONE(log, u35) \
  ONE(log10, u10) ONE(log1p, u10) ONE(log2, u35) ONE(sin, u35) ONE(sinh, u35) ONE(sinpi, u05) \
  ONE(tan, u35) ONE(tanh, u35) ONE(tgamma, u10) TWO(atan2, u35) TWO(hypot, u35) TWO(pow, u10)
// clang-format on

namespace accuracy {

// Whether every x is, with the bounds included.
bool all_between(const Block& block, double least, double most);

}  // namespace accuracy

namespace accuracy::sleef {

// The most doubles that this processor takes at once: 2, 4 or 8.
size_t widest_lanes();

#define ACCURACY_DECLARE(name, suffix) void name(Block& block);
ACCURACY_SLEEF_FUNCTIONS(ACCURACY_DECLARE, ACCURACY_DECLARE)
#undef ACCURACY_DECLARE

}  // namespace accuracy::sleef
