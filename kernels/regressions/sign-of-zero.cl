// Cause: wrong data
// Symptom: 2 of 2 values differ; first out[0]: expected 0.0, got -0.0
// Device: Oclgrind Simulator (Oclgrind, driver Oclgrind 21.10)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: built_in float
// Operations: sign
// Lines: 4
/*!
[config]
rule: OpenCL C, section 6.15.4: sign gives +0 for +0.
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
  out[me] = sign(0.0f);
}
