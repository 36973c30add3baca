// Cause: wrong data
// Symptom: 1 of 1 values differ; first out1[0]: expected 3, got 0
// Device: AMD EPYC (Intel(R) OpenCL, driver 2026.22.10.0.01_160000)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: goto_loop sub_group
// Operations: sub_group_broadcast
// Lines: 13
/*!
[config]
rule: OpenCL C, section 6.15.20: sub_group_broadcast gives each of the sub-group's work-items the value \
of the one that is named, whatever loops the kernel has.
require_c_features: __opencl_c_subgroups
clc_version_min: 20
build_options: -cl-std=CL2.0
kernel_name: k
global_size: 1
local_size: 1

[test]
name: result
arg_out: 0 buffer int[1] 0
arg_in:  0 buffer int[1] 0
arg_out: 1 buffer int[1] 3
arg_in:  1 buffer int[1] 7
!*/

#pragma OPENCL EXTENSION cl_khr_subgroups : enable
kernel void k(global int* out0, global int* out1) {
  int me = get_local_id(0);
  uint v = 0U;
  v = select(3U, sub_group_broadcast(3U, 0), get_sub_group_local_id() == 0);
  int i = 0;
  if ((int)(uint)get_local_id(1)) goto inside_i;
  again_i:;
  inside_i:;
    out0[me] = 0;
  if (++i < (int)get_global_id(2)) goto again_i;
  out1[me] = (int)v;
}
