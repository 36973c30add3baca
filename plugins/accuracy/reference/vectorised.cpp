#include "vectorised.hpp"

#include <cstdint>

namespace accuracy {

ACCURACY_VECTORISED static int64_t count_between(const Block& block, double least, double most) {
  int64_t count = 0;
  for (const double x : block.x) count += x >= least && x <= most ? 1 : 0;
  return count;
}

bool all_between(const Block& block, double least, double most) {
  return block.x[0] >= least && block.x[0] <= most && count_between(block, least, most) == kBlock;
}

}  // namespace accuracy

// sleef.h declares only what the whole file is compiled for, so the functions are declared here.
namespace accuracy::sleef {

using Doubles2 = double __attribute__((vector_size(16), may_alias));
using Doubles4 = double __attribute__((vector_size(32), may_alias));
using Doubles8 = double __attribute__((vector_size(64), may_alias));

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and lists.
#define ACCURACY_ONE(x, y) x
#define ACCURACY_TWO(x, y) x, y
#define ACCURACY_LOOP(name, suffix, take, lanes, attribute)                                               \
  extern "C" attribute Doubles##lanes Sleef_##name##d##lanes##_##suffix(                                  \
      take(Doubles##lanes, Doubles##lanes));                                                              \
  attribute static void name##_by##lanes(Block& block) {                                                  \
    for (size_t i = 0; i < kBlock; i += lanes) {                                                          \
      reinterpret_cast<Doubles##lanes&>(block.reference[i]) = Sleef_##name##d##lanes##_##suffix(take(     \
          reinterpret_cast<Doubles##lanes&>(block.x[i]), reinterpret_cast<Doubles##lanes&>(block.y[i]))); \
    }                                                                                                     \
  }

#ifdef __x86_64__
size_t widest_lanes() {
  return __builtin_cpu_supports("avx512f") ? 8 : __builtin_cpu_supports("avx") ? 4 : 2;
}

#define ACCURACY_DEFINE(name, suffix, take)                                              \
  ACCURACY_LOOP(name, suffix, take, 2, )                                                 \
  ACCURACY_LOOP(name, suffix, take, 4, __attribute__((target("avx"))))                   \
  ACCURACY_LOOP(name, suffix, take, 8, __attribute__((target("avx512f"))))               \
  void name(Block& block) {                                                              \
    (block.lanes == 8 ? name##_by8 : block.lanes == 4 ? name##_by4 : name##_by2)(block); \
  }
#else
size_t widest_lanes() { return 2; }

#define ACCURACY_DEFINE(name, suffix, take) \
  ACCURACY_LOOP(name, suffix, take, 2, )    \
  void name(Block& block) { name##_by2(block); }
#endif
// NOLINTEND(bugprone-macro-parentheses)

#define ACCURACY_DEFINE_ONE(name, suffix) ACCURACY_DEFINE(name, suffix, ACCURACY_ONE)
#define ACCURACY_DEFINE_TWO(name, suffix) ACCURACY_DEFINE(name, suffix, ACCURACY_TWO)
ACCURACY_SLEEF_FUNCTIONS(ACCURACY_DEFINE_ONE, ACCURACY_DEFINE_TWO)

}  // namespace accuracy::sleef
