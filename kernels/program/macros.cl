// VALUE may name these, to learn what the options have done.
#ifdef __FAST_RELAXED_MATH__
#define IS_RELAXED 1
#else
#define IS_RELAXED 0
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

kernel void answer(global int* out) { *out = VALUE; }
