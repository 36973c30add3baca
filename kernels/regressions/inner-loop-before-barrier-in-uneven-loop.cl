// Cause: wrong data
// Symptom: 1 of 2 values differ; first out[1]: expected 8, got 5
// Device: pthread-haswell-AMD EPYC (Portable Computing Language, driver 3.1+debian)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: barrier barrier_in_branch barrier_in_loop barrier_in_uneven_loop do for if
// Lines: 12
/*!
[config]
rule: OpenCL C, section 6.15.8: all work-items must meet a barrier in each round of a loop in which one \
does, and no more. After their last barrier they may leave the loop one by one.
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
global_size: 2
local_size: 2

[test]
name: result
arg_out: 0 buffer int[2] 5 8
arg_in:  0 buffer int[2] repeat 0
!*/

kernel void k(global int* out) {
  int me = get_local_id(0);
  int v = 1;
  for (int i0 = 0; i0 < (3 + me); ++i0) {
    int i1 = 0;
    do {
      v += 1;
    } while (++i1 < i0);
    if (i0 < 1) barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[me] = v;
}
