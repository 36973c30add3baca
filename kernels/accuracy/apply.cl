// LANE is float or double, BITS the unsigned integer of its size, and WIDTH the vectors' width.
// CASES holds a case for each function, with an expression from the table.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#if WIDTH == 1
#define WIDE(name) name
#else
#define WIDE(name) JOIN(name, WIDTH)
#endif
#if WIDTH == 3
#define LOAD(from) vload3(get_global_id(0), from)
#define STORE(value, to) vstore3(value, get_global_id(0), to)
#else
#define LOAD(from) ((global const real*)from)[get_global_id(0)]
#define STORE(value, to) ((global real*)to)[get_global_id(0)] = value
#endif

typedef WIDE(LANE) real;
#define TO_REAL(k) JOIN(convert_, WIDE(LANE))(k)
#define TO_INT(y) JOIN(WIDE(convert_int), _sat)(y)
#define TO_BITS(x) JOIN(as_, WIDE(BITS))(x)

kernel void apply(global const LANE* xs, global const LANE* ys, global const LANE* zs,
                  global LANE* restrict results, uint function) {
  const real x = LOAD(xs), y = LOAD(ys), z = LOAD(zs);
  // For second results. They start wrong, so that one which is never stored shows.
  real second = (real)(-99);
  WIDE(int) k = (WIDE(int))(-99);
  real result;
  switch (function) { CASES }
  STORE(result, results);
}
