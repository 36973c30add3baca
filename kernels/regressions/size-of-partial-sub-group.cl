// Cause: wrong data
// Symptom: 2 of 2 values differ; first out[0]: expected 7, got 1
// Device: llvmpipe (LLVM 19.1.7, 256 bits) (rusticl, driver 26.1.6-1~bpo13+1)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: sub_group
// Operations: sub_group_reduce_add
// Lines: 4
/*!
[config]
rule: OpenCL C, section 6.15.1: get_sub_group_size gives the size of the work-item's own sub-group, also \
of a partial one.
require_c_features: __opencl_c_subgroups
clc_version_min: 30
build_options: -cl-std=CL3.0
kernel_name: k
global_size: 2
local_size: 2

[test]
name: result
arg_out: 0 buffer uint[2] repeat 7
arg_in:  0 buffer uint[2] repeat 0
!*/

kernel void k(global uint* out) {
  int me = get_local_id(0);
  out[me] = 7U + sub_group_reduce_add(1U) - get_sub_group_size();
}
