// Cause: wrong data
// Symptom: 3 of 3 values differ; first out1[0].s0: expected 458745, got 0
// Device: NVIDIA H100 80GB HBM3 (NVIDIA CUDA, driver 580.178.04)
// Checked: only as a sub-test
// Unfinished: the campaign ended before it was reduced
// Generator: Kernel
// Features: argument barrier c30 constant dimensions division function local long pointer short vector
// Lines: 18
/*!
[config]
rule: OpenCL C, section 6.3.5: a vector of three lanes has the size and alignment of four, also in a \
constant array.
clc_version_min: 30
build_options: -cl-std=CL3.0
kernel_name: k
dimensions: 2
global_size: 1 1
local_size: 1 1

[test]
name: result
arg_out: 0 buffer long3[1] 0 0 7
arg_in:  0 buffer long3[1] 7 7 7
arg_out: 1 buffer long3[1] 458745 458745 458745
arg_in:  1 buffer long3[1] 0 0 0
arg_out: 2 buffer short3[1] 4 4 4
arg_in:  2 buffer short3[1] 0 0 0
arg_out: 3 buffer long[1] 8
arg_in:  3 buffer long[1] 7
arg_in:  4 int 4
!*/

constant ushort3 table[5] = {(ushort3)(42186), (ushort3)(1), (ushort3)(0, 4, 2), (ushort3)(4), (ushort3)(65535, 11,
    65535)};
void f0(global long3* p) {
  *p /= (long3)(11L, 9223372036854775807L, 1L);
}
kernel void k(global long3* out0, global long3* out1, global short3* out2, global long* out3, int n) {
  local long3 shared[1];
  int me = get_local_id(0);
  long v0 = 8L;
  shared[me] = out0[me];
  shared[me] *= (long)table[n].x;
  short3 v1 = (short3)((short)n);
  barrier(CLK_LOCAL_MEM_FENCE);
  f0(&out0[me]);
  out1[me] = shared[me];
  out2[me] = v1;
  out3[me] = v0;
}
