// T is LANE or a vector of it. CHAINS independent chains of multiply-adds hide the latency of each, and take
// STEPS steps a round.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#if INTEGER
#define STEP(x) x * factor + addend
#else
#define STEP(x) mad(x, (T)factor, (T)addend)
#endif

kernel void multiply_add(global const T* starts, global T* sums, LANE factor, LANE addend, uint rounds,
                         global uint* launches) {
  T chains[CHAINS];
#pragma unroll
  for (uint i = 0; i < CHAINS; ++i) chains[i] = starts[get_local_id(0) * CHAINS + i];
#pragma unroll 1
  for (uint round = 0; round < rounds; ++round) {
#pragma unroll
    for (uint i = 0; i < STEPS * CHAINS; ++i) chains[i % CHAINS] = STEP(chains[i % CHAINS]);
  }
  T sum = 0;
#pragma unroll
  for (uint i = 0; i < CHAINS; ++i) sum += chains[i];
  sums[get_global_id(0)] = sum;
  if (get_global_id(0) == 0) ++*launches;
}
