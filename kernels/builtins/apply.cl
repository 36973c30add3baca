// The host appends each sub-test's calls, as `void NAME(PARAMETERS)`, and the kernels that make them. The offsets
// are those of a clc::Batch.
#include "types.clh"

#define PARAMETERS global uchar* results, global const uchar* arguments, size_t item, size_t items
#define ARGUMENT(T, name, offset) T name = ((global const T*)(arguments + items * offset))[item];
#define RESULT(T, offset) global T* r = (global T*)(results + items * offset) + item;

#define KERNEL(name) kernel void name(global uchar* results, global const uchar* arguments, uint number)
#define CALL(name) name(results, arguments, get_global_id(0), get_global_size(0));
