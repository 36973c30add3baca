// The host defines the source type FROM and the width WIDTH, which is 1 for scalars. To build
// a single target, it also defines its number TARGET, its type ONLY, and SATURATES. PLAIN leaves out the
// functions that name a rounding mode.
#include "lanes.clh"

#if WIDTH == 1
#define N
#else
#define N WIDTH
#endif

#define CONVERT(TO, suffix, slot) \
  JOIN(STORE, N)(JOIN(JOIN(convert_##TO, N), suffix)(x), i, (global TO*)out + slot * count);

#ifdef PLAIN
#define EACH_ROUNDING(number, TO, sat) case number: CONVERT(TO, sat, 0) break;
#else
#define EACH_ROUNDING(number, TO, sat)                                                        \
  case number:                                                                                \
    CONVERT(TO, sat, 0) CONVERT(TO, sat##_rte, 1) CONVERT(TO, sat##_rtz, 2)                   \
    CONVERT(TO, sat##_rtp, 3) CONVERT(TO, sat##_rtn, 4)                                       \
    break;
#endif

#define TO_INTEGER(number, TO) EACH_ROUNDING(number, TO, ) EACH_ROUNDING(number + 1, TO, _sat)

// Writes all the values once for each rounding mode.
kernel void convert_all(global uchar* out, global const FROM* in, uint target) {
  const size_t i = get_global_id(0), count = get_global_size(0) * WIDTH;
  const JOIN(FROM, N) x = JOIN(LOAD, N)(i, in);
  switch (target) {
#if defined(ONLY) && SATURATES
    EACH_ROUNDING(TARGET, ONLY, _sat)
#elif defined(ONLY)
    EACH_ROUNDING(TARGET, ONLY, )
#else
    TO_INTEGER(0, char) TO_INTEGER(2, uchar) TO_INTEGER(4, short) TO_INTEGER(6, ushort)
    TO_INTEGER(8, int) TO_INTEGER(10, uint) IF_LONG(TO_INTEGER(12, long) TO_INTEGER(14, ulong))
    EACH_ROUNDING(16, float, ) IF_DOUBLE(EACH_ROUNDING(17, double, ))
#endif
  }
}
