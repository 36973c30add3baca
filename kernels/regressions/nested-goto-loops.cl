// Cause: wrong data
// Symptom: 6 of 8 values differ; first out[0].s0: expected 5, got 11
// Device: cpu-haswell-AMD EPYC (Portable Computing Language, driver 7.1)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: divergence goto_loop local vector
// Lines: 15
/*!
[config]
rule: OpenCL C, section 6: OpenCL C follows C99, 6.8, so each work-item makes its own number of rounds \
of nested loops.
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
global_size: 4
local_size: 4

[test]
name: result
arg_out: 0 buffer uint2[4] 5 5 5 5 8 8 11 11
arg_in:  0 buffer uint2[4] repeat 0 0
!*/

kernel void k(global uint2* out) {
  local uint2 shared[4];
  int me = get_local_id(0);
  shared[me] = (uint2)(2U);
  int i0 = 0;
  again_i0:;
    int i1 = 0;
    if (1) goto inside_i1;
    again_i1:;
    inside_i1:;
      shared[me] += 1U;
    if (++i1 < 3) goto again_i1;
  if (++i0 < me) goto again_i0;
  out[me] = shared[me];
}
