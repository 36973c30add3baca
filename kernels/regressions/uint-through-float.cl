// Cause: wrong data
// Symptom: 1 of 2 values differ; first out[1]: expected 3979508736, got 3979508629
// Device: llvmpipe (LLVM 19.1.7, 256 bits) (rusticl, driver 26.1.6-1~bpo13+1)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: float
// Lines: 4
/*!
[config]
rule: OpenCL C, section 6.4.2: a cast of an integer to a float rounds it, and a cast back does not undo \
that.
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
global_size: 2
local_size: 2

[test]
name: result
arg_out: 0 buffer uint[2] 9 3979508736
arg_in:  0 buffer uint[2] repeat 0
arg_in:  1 buffer uint[2] 9 3979508629
!*/

kernel void k(global uint* out, global const uint* in) {
  int me = get_local_id(0);
  out[me] = (uint)(float)in[me];
}
