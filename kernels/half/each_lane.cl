// The STATEMENTS read the i-th vectors of xs, ys and zs, and write that of out.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

// No switch: Mesa nests its cases, and on llvmpipe loses those that lie too deep.
#define STATEMENT(number, text) \
  if (statement == number) text;

kernel void run_statement(uint statement, global uchar* out, global uchar* xs, global uchar* ys,
                          global uchar* zs) {
  const size_t i = get_global_id(0);
  STATEMENTS
}
