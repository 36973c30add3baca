// Cause: hang: in the kernel's code
// Symptom: timed out after 4 s in clWaitForEvents, during run
// Device: cpu-skylake-avx512-AMD EPYC (Portable Computing Language, driver 7.1)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: barrier barrier_in_branch barrier_in_loop for groups if
// Lines: 7
/*!
[config]
rule: OpenCL C, section 6.15.8: all work-items must meet a barrier in each round of a loop in which one \
does, and no more. After their last barrier they may leave the loop one by one.
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
global_size: 3
local_size: 1

[test]
name: result
arg_out: 0 buffer int[3] repeat 3
arg_in:  0 buffer int[3] repeat 0
!*/

kernel void k(global int* out) {
  int id = get_global_id(0);
  for (int i = 0; i < (2 + (int)get_global_id(0)); ++i) {
    if (i < 2) barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[id] = 3;
}
