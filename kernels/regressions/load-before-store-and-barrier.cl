// Cause: wrong data
// Symptom: 2 of 2 values differ; first out1[0]: expected 7, got 8
// Device: cpu-haswell-AMD EPYC (Portable Computing Language, driver 7.1)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: barrier
// Lines: 7
/*!
[config]
rule: OpenCL C, section 6.15.8: a barrier changes no private value, so what a work-item loaded or \
computed before it is the same after it.
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
global_size: 2
local_size: 2

[test]
name: result
arg_out: 0 buffer uint[2] repeat 8
arg_in:  0 buffer uint[2] repeat 7
arg_out: 1 buffer int[2] repeat 7
arg_in:  1 buffer int[2] repeat 7
!*/

kernel void k(global uint* out0, global int* out1) {
  int me = get_local_id(0);
  int v = (int)out0[me];
  out0[me] = 8U;
  barrier(CLK_GLOBAL_MEM_FENCE);
  out1[me] = v;
}
