// Cause: wrong data
// Symptom: 2 of 2 values differ; first out[0]: expected 0.0, got -0.0
// Device: llvmpipe (LLVM 19.1.7, 256 bits) (rusticl, driver 26.1.6-1~bpo13+1)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: built_in float
// Operations: fma
// Lines: 4
/*!
[config]
rule: OpenCL C, section 7.4: fma is correctly rounded, so the sum of a product of -0 and +0 is +0.
severity: minor
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
global_size: 2
local_size: 2

[test]
name: result
# As bits, so that the sign of a zero counts.
arg_out: 0 buffer uint[2] repeat 0
arg_in:  0 buffer float[2] repeat 7.0
!*/

kernel void k(global float* out) {
  int me = get_local_id(0);
  out[me] = fma(0.0f, -0.25f, 0.0f);
}
