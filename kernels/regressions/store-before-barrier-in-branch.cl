// Cause: wrong data
// Symptom: 1 of 14 values differ; first out[0]: expected -0.0, got 0.0
// Device: cpu-haswell-AMD EPYC (Portable Computing Language, driver 7.1)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: argument barrier barrier_in_branch float groups if
// Lines: 6
/*!
[config]
rule: OpenCL C, section 6.15.8: a barrier may stand in a branch or a loop that the whole work-group \
takes. Each work-item then sees what the others stored before it.
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
global_size: 14
local_size: 7

[test]
name: result
# As bits, so that the sign of a zero counts.
arg_out: 0 buffer uint[14] repeat 2147483648
arg_in:  0 buffer float[14] repeat 0.0
arg_in:  1 int 1
!*/

kernel void k(global float* out, int n) {
  int id = get_global_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = -0.0f;
  if (n) barrier(CLK_LOCAL_MEM_FENCE);
}
