// Cause: wrong data
// Symptom: 1 of 1 values differ; first out[0]: expected -0.0, got 0.0
// Device: llvmpipe (LLVM 19.1.7, 256 bits) (rusticl, driver 26.1.6-1~bpo13+1)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: built_in float
// Operations: sign
// Lines: 3
/*!
[config]
rule: OpenCL C, section 6.15.4: sign gives -0 for -0.
severity: minor
build_options: -cl-std=CL1.2
clc_version_min: 12
kernel_name: k
global_size: 1
local_size: 1

[test]
name: result
# As bits, so that the sign of a zero counts.
arg_out: 0 buffer uint[1] 2147483648
arg_in:  1 buffer float[1] -0.0
!*/

kernel void k(global float* out, global const float* in) {
  *out = sign(*in);
}
