// LANE is half, float or double, of LANE_SIZE bytes. BITS is the unsigned integer of that size, and WIDTH the
// vectors' width.
// CASES holds a case for each function, with an expression from the table. A work-item makes CALLS calls.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#if LANE_SIZE == 2
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#if WIDTH == 1
#define WIDE(name) name
#else
#define WIDE(name) JOIN(name, WIDTH)
#endif
#if WIDTH == 3
#define LOAD(at, from) vload3(at, from)
#define STORE(value, at, to) vstore3(value, at, to)
#else
#define LOAD(at, from) ((global const real*)from)[at]
#define STORE(value, at, to) ((global real*)to)[at] = value
#endif

typedef WIDE(LANE) real;
#if LANE_SIZE == 2
// Only the ends of int, which ilogb gives, become infinities.
real to_real(WIDE(int) k) {
  const WIDE(float) value = WIDE(convert_float)(clamp(k, -2048, 2048));
  return WIDE(convert_half)(k == INT_MAX || k <= -INT_MAX ? value * INFINITY : value);
}
#define TO_REAL(k) to_real(k)
#else
#define TO_REAL(k) JOIN(convert_, WIDE(LANE))(k)
#endif
#define TO_INT(y) JOIN(WIDE(convert_int), _sat)(y)
#define TO_BITS(x) JOIN(as_, WIDE(BITS))(x)

kernel void apply(global const LANE* xs, global const LANE* ys, global const LANE* zs,
                  global LANE* restrict results, uint function) {
  const size_t first = get_global_id(0) * CALLS;
  real made[CALLS];
#pragma unroll
  for (uint i = 0; i < CALLS; ++i) {
    const real x = LOAD(first + i, xs), y = LOAD(first + i, ys), z = LOAD(first + i, zs);
    // For second results. They start wrong, so that one which is never stored shows.
    real second = (real)(-99);
    WIDE(int) k = (WIDE(int))(-99);
    real result;
    switch (function) { CASES }
    made[i] = result;
  }
#pragma unroll
  for (uint i = 0; i < CALLS; ++i) STORE(made[i], first + i, results);
}
