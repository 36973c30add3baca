// The host appends a KERNEL for each type, with lines of COMPUTE before the barrier and STORE after it. Every
// result has operands of its own, which nothing else uses.
#pragma OPENCL FP_CONTRACT OFF
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

#define KERNEL(name) kernel void name(global uchar* out, global const uchar* in)
// A cell has room for any type.
#define CELL(row) (((row) * get_global_size(0) + get_global_id(0)) * 128)
#define OPERAND(T, row) (*(global const T*)(in + CELL(row)))
#define COMPUTE(T, row, expression) const T kept##row = expression;
#define STORE(T, row) *(global T*)(out + CELL(row)) = kept##row;
