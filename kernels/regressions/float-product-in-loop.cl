// Cause: wrong data
// Symptom: 2 of 2 values differ; first out[0]: expected -0x1.a086ap-31, got -0x1.a086a8p-31
// Device: AMD EPYC (Intel(R) OpenCL, driver 2026.22.10.0.01_160000)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: argument float for long_loop
// Lines: 7
/*!
[config]
rule: OpenCL C, section 7.4: each multiplication is correctly rounded in its turn. Only a build option \
may allow a product to be reordered.
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
global_size: 2
local_size: 2

[test]
name: result
arg_out: 0 buffer float[2] repeat -0x1.a086ap-31
arg_in:  0 buffer float[2] repeat 7.0
arg_in:  1 int 1
!*/

#pragma OPENCL FP_CONTRACT OFF
kernel void k(global float* out, int n) {
  int me = get_local_id(0);
  float v = 1.0f;
  for (int i = 0; i < (72 + n); ++i) v *= -0.75f;
  out[me] = v;
}
