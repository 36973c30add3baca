// `width` is negative for the aligned functions, such as vloada_half4.
#include "lanes.clh"

#define EACH_FORM(DO)                                                                       \
  DO(1, _half, ) DO(2, _half, 2) DO(3, _half, 3) DO(4, _half, 4) DO(8, _half, 8) DO(16, _half, 16) \
  DO(-2, a_half, 2) DO(-3, a_half, 3) DO(-4, a_half, 4) DO(-8, a_half, 8) DO(-16, a_half, 16)

#define LOAD_FORM(width, name, N) \
  case width: STORE##N(vload##name##N(i, in), i, out); break;

kernel void load_halves(global float* out, global const half* in, uint shift, uint vectors, int width) {
  in += shift;
  for (size_t i = get_global_id(0); i < vectors; i += get_global_size(0)) {
    switch (width) { EACH_FORM(LOAD_FORM) }
  }
}

#define STORE_FORM(width, name, N)                                   \
  case width:                                                        \
    if (rounding == 0) vstore##name##N(LOAD##N(i, in), i, out);      \
    if (rounding == 1) vstore##name##N##_rte(LOAD##N(i, in), i, out); \
    if (rounding == 2) vstore##name##N##_rtz(LOAD##N(i, in), i, out); \
    if (rounding == 3) vstore##name##N##_rtp(LOAD##N(i, in), i, out); \
    if (rounding == 4) vstore##name##N##_rtn(LOAD##N(i, in), i, out); \
    break;

#define STORE_KERNEL(T)                                                                                   \
  kernel void store_##T(global half* out, global const T* in, uint shift, uint vectors, int width,        \
                        uint rounding) {                                                                  \
    out += shift;                                                                                         \
    for (size_t i = get_global_id(0); i < vectors; i += get_global_size(0)) {                             \
      switch (width) { EACH_FORM(STORE_FORM) }                                                            \
    }                                                                                                     \
  }

STORE_KERNEL(float)
IF_DOUBLE(STORE_KERNEL(double))
