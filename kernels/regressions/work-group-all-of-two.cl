// Cause: wrong data
// Symptom: 2 of 2 values differ; first out[0]: expected 1, got 0
// Device: AMD EPYC (Intel(R) OpenCL, driver 2026.22.10.0.01_160000)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: work_group
// Operations: work_group_all
// Lines: 4
/*!
[config]
rule: OpenCL C, section 6.15.16: work_group_all is true if the predicate is other than 0 in every work- \
item.
require_c_features: __opencl_c_work_group_collective_functions
clc_version_min: 30
build_options: -cl-std=CL3.0
kernel_name: k
global_size: 2
local_size: 2

[test]
name: result
arg_out: 0 buffer int[2] repeat 1
arg_in:  0 buffer int[2] repeat 0
!*/

kernel void k(global int* out) {
  int me = get_local_id(0);
  out[me] = work_group_all(2) != 0;
}
