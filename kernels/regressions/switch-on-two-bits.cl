// Cause: wrong data
// Symptom: 2 of 8 values differ; first out[4]: expected 3, got 0
// Device: Oclgrind Simulator (Oclgrind, driver Oclgrind 21.10)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: switch
// Lines: 8
/*!
[config]
rule: OpenCL C, section 6: OpenCL C follows C99, 6.8, so a switch jumps to the case that has its value.
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
global_size: 8
local_size: 8

[test]
name: result
arg_out: 0 buffer int[8] repeat 3 0
arg_in:  0 buffer int[8] repeat 0
!*/

kernel void k(global int* out) {
  int me = get_local_id(0);
  switch (me & 3) {
  case 0:;
  case 2:
    out[me] = 3;
  }
}
