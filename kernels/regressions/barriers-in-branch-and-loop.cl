// Cause: wrong data
// Symptom: 1 of 2 values differ; first out[0]: expected 4, got 3
// Device: cpu-skylake-avx512-AMD EPYC (Portable Computing Language, driver 7.1)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: barrier barrier_in_branch barrier_in_loop barrier_in_uneven_loop divergence for if
// Lines: 14
/*!
[config]
rule: OpenCL C, section 6.15.8: a barrier may stand in a branch or a loop that the whole work-group \
takes. Each work-item then sees what the others stored before it.
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
global_size: 2
local_size: 2

[test]
name: result
arg_out: 0 buffer int[2] 4 3
arg_in:  0 buffer int[2] repeat 7
arg_in:  1 buffer uint[2] 1 2
!*/

kernel void k(global int* out, global const uint* in) {
  int me = get_local_id(0);
  int v = 3;
  for (int i = 0; i < (2 + ((int)in[me] & 3)); ++i) {
    if (me < 3) {
      if ((int)get_global_id(0)) {
      } else {
        v = 4;
      }
    }
    if (i < 2) barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[me] = v;
}
