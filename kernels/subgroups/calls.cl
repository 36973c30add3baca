// The host appends kernels: BEGIN(name), a CALL for each function and type, and END.
#include "place.clh"

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

// The coordinates of the work-item whose linear local id is n.
#define X_OF(n) ((n) % get_local_size(0))
#define Y_OF(n) ((n) / get_local_size(0) % get_local_size(1))
#define Z_OF(n) ((n) / get_local_size(0) / get_local_size(1))

// With a number that no CALL has, a kernel only notes the places.
#define BEGIN(name)                                                                            \
  KERNEL void name(uint number, global uint4* places, global const uint* actives,             \
                   global const void* values, global const uint* indices, global void* results) { \
    const size_t i = get_global_linear_id();                                                   \
    const uint n = indices[i];                                                                 \
    places[i] = place();                                                                       \
    switch (number) {

// With ONE_VALUE the compiler can see that x is the same everywhere.
#define CALL(number, T, Result, call)                              \
  case number:                                                     \
    if (!DIVERGES || actives[i]) {                                 \
      const T x = ((global const T*)values)[ONE_VALUE ? 0 : i];    \
      ((global Result*)results)[i] = call;                         \
    }                                                              \
    break;

#define END }}
