// Cause: crash: SIGSEGV in copyAndReplaceUses < runOnFunction < llvm::ReduceCrossBarrierValuesPass::run
// Symptom: crashed with SIGSEGV in clBuildProgram, during run
// Device: AMD EPYC (Intel(R) OpenCL, driver 2026.22.10.0.01_160000)
// Checked: this file was run, and failed
// Generator: Kernel
// Features: barrier float function
// Operations: negation
// Lines: 10
/*!
[config]
rule: OpenCL C, section 6.15.8: a barrier changes no private value, so what a work-item loaded or \
computed before it is the same after it.
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
global_size: 2
local_size: 2

[test]
name: result
# As bits, so that the sign of a zero counts.
arg_out: 0 buffer uint[2] 0 3212836864
arg_in:  0 buffer float[2] repeat 7.0
!*/

float f0(float v1) {
  v1 = (float)(int)get_global_id(0);
  return (int)v1 ? -v1 : 0.0f;
}
kernel void k(global float* out) {
  int me = get_local_id(0);
  float v0 = f0(0.0f);
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[me] = v0;
}
