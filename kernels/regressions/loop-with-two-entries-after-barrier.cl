// Cause: crash: its thread has no stack left
// Symptom: crashed with SIGSEGV in clWaitForEvents, during run
// Device: pthread-haswell-AMD EPYC (Portable Computing Language, driver 3.1+debian)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: argument barrier goto_loop
// Lines: 10
/*!
[config]
rule: OpenCL C, section 6: OpenCL C follows C99, 6.8, so a goto may enter a loop, also in a kernel that \
has a barrier.
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
global_size: 2
local_size: 2

[test]
name: result
arg_out: 0 buffer int[2] repeat -8
arg_in:  0 buffer int[2] repeat 7
arg_in:  1 int 1
!*/

kernel void k(global int* out, int n) {
  int me = get_local_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  int i = 0;
  if (n) goto inside_i;
  again_i:;
    out[me] = -8;
  inside_i:;
  if (++i < 3) goto again_i;
}
