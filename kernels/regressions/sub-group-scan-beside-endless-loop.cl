// Cause: wrong data
// Symptom: 2 of 2 values differ; first out[0]: expected 2, got 3
// Device: AMD EPYC (Intel(R) OpenCL, driver 2026.22.10.0.01_160000)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: endless_loop if sub_group unreached
// Operations: sub_group_scan_exclusive_add
// Lines: 7
/*!
[config]
rule: OpenCL C, section 6.15.20: an exclusive scan combines the values of the work-items that have a \
smaller id, also beside an endless loop that none enters.
require_c_features: __opencl_c_subgroups
clc_version_min: 30
build_options: -cl-std=CL3.0
kernel_name: k
global_size: 2
local_size: 2

[test]
name: result
arg_out: 0 buffer uint[2] repeat 2
arg_in:  0 buffer uint[2] repeat 7
!*/

kernel void k(global uint* out) {
  int me = get_local_id(0);
  if ((int)get_num_groups(0) > 2) {
    while (1) {}
  }
  out[me] = 2U + sub_group_scan_exclusive_add(1U) - get_sub_group_local_id();
}
