// Cause: hang: in libnvidia-opencl.so.580.178.04
// Symptom: timed out after 10 s in clWaitForEvents, during run
// Device: NVIDIA H100 80GB HBM3 (NVIDIA CUDA, driver 580.178.04)
// Checked: only as a sub-test
// Unfinished: the campaign ended before it was reduced
// Generator: Kernel
// Features: argument barrier barrier_in_branch barrier_in_loop barrier_in_uneven_loop c30 double float for group_64 groups if local pointer struct
// Operations: negation
// Lines: 23
/*!
[config]
rule: OpenCL C, section 6.15.8: all work-items must meet a barrier in each round of a loop in which one \
does, and no more. After their last barrier they may leave the loop one by one.
require_device_extensions: cl_khr_fp64
clc_version_min: 30
build_options: -cl-std=CL3.0
kernel_name: k
global_size: 192
local_size: 64

[test]
name: result
arg_out: 0 buffer double[192] repeat -80.0 21.0 -16.0 -16.0 77.0 -16.5 21.0
arg_in:  0 buffer double[192] repeat 7.0
arg_out: 1 buffer float[192] repeat 6.0
arg_in:  1 buffer float[192] repeat 0.0
arg_out: 2 buffer float[192] repeat -17.0 6.0 -1.0 -1.0 14.0 0.25 6.0
arg_in:  2 buffer float[192] repeat 7.0
arg_out: 3 buffer float[192] repeat 6.0
arg_in:  3 buffer float[192] repeat 7.0
arg_in:  4 int 3
arg_in:  5 buffer double[192] repeat 20.0 -3.0 4.0 4.0 -11.0 2.75 -3.0
!*/

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef struct { float m0; float m1; } T1;
kernel void k(global double* out0, global float* out1, global float* out2, global float* out3, int n, global const
    double* in) {
  local float shared[64];
  int me = get_local_id(0);
  int id = get_global_id(0);
  double v0 = -in[id];
  T1 v1 = {(float)n, (float)v0};
  shared[me] = (v1.m0 < 0.0f) ? -v1.m0 : v1.m0;
  barrier(CLK_GLOBAL_MEM_FENCE);
  for (int i = 0; i < (n + ((int)v1.m1 & 3)); ++i) {
    v0 += -in[id];
    if (i < n) barrier(CLK_LOCAL_MEM_FENCE);
  }
  local float* p0 = &shared[me];
  local float* p1 = p0;
  *p1 += *p1;
  out0[id] = v0;
  out1[id] = *p1;
  out2[id] = v1.m1 + v1.m0;
  out3[id] = *p1;
}
