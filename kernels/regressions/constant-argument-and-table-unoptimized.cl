// Cause: error: clWaitForEvents returned -9999
// Symptom: clWaitForEvents returned -9999
// Device: NVIDIA H100 80GB HBM3 (NVIDIA CUDA, driver 580.178.04)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: barrier barrier_in_loop constant continue do for if no_optimization unreached
// Lines: 10
/*!
[config]
rule: OpenCL C, section 6.7.3: a kernel may read both a constant argument and a constant variable of its \
program, whatever the build options.
clc_version_min: 12
build_options: -cl-std=CL1.2 -cl-opt-disable
kernel_name: k
global_size: 1
local_size: 1

[test]
name: result
arg_out: 0 buffer uint[1] 1
arg_in:  0 buffer uint[1] 0
arg_in:  1 buffer uint[7] repeat 1 2 3
!*/

constant uint table[4] = {31U, 4U, 8U, 1280113545U};
kernel void k(global uint* out, constant uint* in) {
  int me = get_local_id(0);
  int i0 = 0;
  do {
    out[me] = as_uint(as_int(in[(int)get_global_id(0)]));
    if ((int)table[(int)get_global_size(0)] ? 0 : 1) continue;
  } while (++i0 < 3);
  for (int i1 = 0; i1 < ((int)table[3] & 3); ++i1) barrier(CLK_GLOBAL_MEM_FENCE);
}
