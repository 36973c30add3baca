// Cause: wrong data
// Symptom: 4 of 4 values differ; first out[0].s0: expected 4294967295, got 1
// Device: Oclgrind Simulator (Oclgrind, driver Oclgrind 21.10)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: argument vector
// Lines: 4
/*!
[config]
rule: OpenCL C, section 6.5.4: a comparison of vectors gives -1, with all bits set, in each lane in \
which it is true.
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
global_size: 2
local_size: 2

[test]
name: result
arg_out: 0 buffer uint2[2] repeat 4294967295 4294967295
arg_in:  0 buffer uint2[2] repeat 7 7
arg_in:  1 int 1
!*/

kernel void k(global uint2* out, int n) {
  int me = get_local_id(0);
  out[me] = convert_uint2((uint2)(2U) != (uint2)((uint)n));
}
