#ifndef VALUE
#define VALUE 42
#endif

kernel void answer(global int* out) { *out = VALUE; }
