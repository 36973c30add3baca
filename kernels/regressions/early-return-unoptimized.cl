// Cause: wrong data
// Symptom: 1 of 3 values differ; first out[1]: expected 4194304, got 4194292
// Device: cpu-skylake-avx512-AMD EPYC (Portable Computing Language, driver 7.1)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: atomic function if no_optimization return
// Operations: atomic_add
// Lines: 7
/*!
[config]
rule: OpenCL C, section 6: OpenCL C follows C99, 6.8, so a return ends its function and gives its value, \
also with -cl-opt-disable.
clc_version_min: 12
build_options: -cl-std=CL1.2 -cl-opt-disable
kernel_name: k
global_size: 2
local_size: 2

[test]
name: result
arg_out: 0 buffer uint[3] repeat 4194304
arg_in:  0 buffer uint[3] repeat 4194304
!*/

uint f0(void) {
  if ((int)get_local_size(1)) return 0U;
  return 1U;
}
kernel void k(global uint* out) {
  atomic_add(&out[0U], f0());
}
