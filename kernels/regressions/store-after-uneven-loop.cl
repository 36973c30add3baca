// Cause: wrong data
// Symptom: 8 of 9 values differ; first out[0]: expected 0, got 7
// Device: llvmpipe (LLVM 19.1.7, 256 bits) (rusticl, driver 26.1.6-1~bpo13+1)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: barrier barrier_in_branch barrier_in_loop barrier_in_uneven_loop for group_64 if
// Lines: 7
/*!
[config]
rule: OpenCL C, section 6.15.8: all work-items must meet a barrier in each round of a loop in which one \
does, and no more. After their last barrier they may leave the loop one by one.
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
global_size: 9
local_size: 9

[test]
name: result
arg_out: 0 buffer uint[9] repeat 0
arg_in:  0 buffer uint[9] repeat 7
!*/

kernel void k(global uint* out) {
  int me = get_local_id(0);
  for (int i = 0; i < (4 + (me & 3)); ++i) {
    if (i < 1) barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[me] = 0U;
}
