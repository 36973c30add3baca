// T is LANE or a vector of it. Eight independent chains of multiply-adds hide the latency of each.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#if INTEGER
#define STEP(x) x = x * factor + addend;
#else
#define STEP(x) x = mad(x, (T)factor, (T)addend);
#endif
#define EACH_CHAIN STEP(a) STEP(b) STEP(c) STEP(d) STEP(e) STEP(f) STEP(g) STEP(h)
#define FOUR_TIMES(code) code code code code

// Each chain takes 32 steps a round.
kernel void multiply_add(global const T* starts, global T* sums, LANE factor, LANE addend, uint rounds,
                         global uint* launches) {
  starts += get_local_id(0) * 8;
  T a = starts[0], b = starts[1], c = starts[2], d = starts[3];
  T e = starts[4], f = starts[5], g = starts[6], h = starts[7];
  for (uint round = 0; round < rounds; ++round) {
    FOUR_TIMES(FOUR_TIMES(EACH_CHAIN EACH_CHAIN))
  }
  sums[get_global_id(0)] = a + b + c + d + e + f + g + h;
  if (get_global_id(0) == 0) ++*launches;
}
