// Cause: error: clCreateKernel returned CL_INVALID_KERNEL_NAME
// Symptom: clCreateKernel for k returned CL_INVALID_KERNEL_NAME
// Device: Oclgrind Simulator (Oclgrind, driver Oclgrind 21.10)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: argument atomic idiom
// Operations: atomic_max
// Lines: 3
/*!
[config]
rule: OpenCL C, section 6.5.10: shifts give their defined results, also where a compiler knows them for \
a rotation, so the kernel builds and runs.
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
global_size: 2
local_size: 2

[test]
name: result
arg_out: 0 buffer int[1] 1178079546
arg_in:  0 buffer int[1] 1178079546
arg_in:  1 int 1
!*/

kernel void k(global int* out, int n) {
  atomic_max(&out[0], (int)(((uint)n << 17U) | ((uint)n >> 15U)));
}
