// Cause: wrong data
// Symptom: 1 of 2 values differ; first out[0]: expected -1.0, got -2.0
// Device: AMD EPYC (Intel(R) OpenCL, driver 2026.22.10.0.01_160000)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: barrier float
// Operations: negation
// Lines: 6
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
arg_out: 0 buffer float[2] -1.0 -2.0
arg_in:  0 buffer float[2] repeat 7.0
arg_in:  1 buffer float[2] 1.0 2.0
!*/

kernel void k(global float* out, global const float* in) {
  int me = get_local_id(0);
  float v = -in[me];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[me] = v;
}
