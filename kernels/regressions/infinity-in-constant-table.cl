// Cause: build: initializer element is not a compile-time constant
// Symptom: clBuildProgram returned CL_BUILD_PROGRAM_FAILURE
// Device: NVIDIA H100 80GB HBM3 (NVIDIA CUDA, driver 580.178.04)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: constant conversion float
// Operations: convert_sat
// Lines: 5
/*!
[config]
rule: OpenCL C, section 6.15.2: INFINITY is a constant expression, so it may initialise a constant \
variable.
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
global_size: 2
local_size: 2

[test]
name: result
arg_out: 0 buffer uint[2] repeat 4294967295
arg_in:  0 buffer uint[2] repeat 7
!*/

constant float table[5] = {-10.0f, 0.5f, 7.0f, INFINITY, 0.0f};
kernel void k(global uint* out) {
  int me = get_local_id(0);
  out[me] = convert_uint_sat(table[3]);
}
