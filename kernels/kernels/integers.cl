// The host defines the operands' type T, its unsigned twin U, the unsigned type R that results are widened
// to, and FUNCTIONS(N) as a CASE for each function.
#include "lanes.clh"

#define UNSIGNED(N, value) JOIN(as_, JOIN(U, N))(value)

#define CASE(N, number, call) \
  case number: STORE##N(JOIN(convert_, JOIN(R, N))(call), i, out); break;

#define AT_WIDTH(N)                                                                         \
  case LANES(N): {                                                                          \
    const JOIN(T, N) x = LOAD##N(i, xs), y = LOAD##N(i, ys), z = LOAD##N(i, zs);            \
    switch (function) { FUNCTIONS(N) }                                                      \
    break;                                                                                  \
  }

kernel void apply(global R* out, global const T* xs, global const T* ys, global const T* zs,
                  global const T* bounds, uint function, uint width) {
  const size_t i = get_global_id(0);
  if (i >= get_global_size(0) / width) return;
  const T low = bounds[0], high = bounds[1];
  switch (width) { AT_WIDTH() AT_WIDTH(2) AT_WIDTH(3) AT_WIDTH(4) AT_WIDTH(8) AT_WIDTH(16) }
}
