// Each work-group is one work-item, with SPAN elements of `out` to itself. It moves one vector: the one
// numbered id / 4, counted from a pointer that is id % 4 elements into an array.
#include "lanes.clh"

enum { kGlobal, kLocal, kPrivate, kConstant };

#define AT_WIDTH(T, N)                                                          \
  case N: {                                                                     \
    union { T##N whole; T lanes[N]; } v;                                        \
    for (int i = 0; i < N; ++i) v.lanes[i] = in[i];                             \
    if (stores) {                                                               \
      if (space == kGlobal) vstore##N(v.whole, number, out + shift);            \
      if (space == kLocal) vstore##N(v.whole, number, shared + shift);          \
      if (space == kPrivate) vstore##N(v.whole, number, own + shift);           \
    } else {                                                                    \
      if (space == kGlobal) v.whole = vload##N(number, in + shift);             \
      if (space == kLocal) v.whole = vload##N(number, shared + shift);          \
      if (space == kPrivate) v.whole = vload##N(number, own + shift);           \
      if (space == kConstant) v.whole = vload##N(number, fixed + shift);        \
      for (int i = 0; i < N; ++i) out[i] = v.lanes[i];                          \
    }                                                                           \
    break;                                                                      \
  }

#define KERNEL(T)                                                                                      \
  kernel void move_##T(global T* out, global const T* in, constant T* fixed, uint stores, uint space,  \
                       uint width) {                                                                   \
    local T shared[SPAN];                                                                              \
    T own[SPAN];                                                                                       \
    const size_t number = get_global_id(0) / 4, shift = get_global_id(0) % 4;                          \
    out += get_global_id(0) * SPAN;                                                                    \
    for (int i = 0; i < SPAN; ++i) own[i] = shared[i] = stores ? out[i] : in[i];                       \
    switch (width) { AT_WIDTH(T, 2) AT_WIDTH(T, 3) AT_WIDTH(T, 4) AT_WIDTH(T, 8) AT_WIDTH(T, 16) }     \
    if (!stores || space == kGlobal) return;                                                           \
    for (int i = 0; i < SPAN; ++i) out[i] = space == kLocal ? shared[i] : own[i];                      \
  }

EACH_TYPE(KERNEL)
