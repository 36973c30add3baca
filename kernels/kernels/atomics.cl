// The host defines PREFIX as atomic or atom, or else SCOPE for the functions of OpenCL C 2.0.
#include "lanes.clh"

#if HAS_64_BIT_ATOMICS
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

#ifdef PREFIX
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
#pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_local_int32_extended_atomics : enable
#define CELL(T) T
#define FETCH(name, p, scope) old = JOIN(PREFIX, name)(p, value)
#define SWAP(p, scope) old = JOIN(PREFIX, _xchg)(p, value)
#define COMPARE_AND_SWAP(p, scope) old = JOIN(PREFIX, _cmpxchg)(p, old, value)
#define STEPS(p)                               \
  case 9: old = JOIN(PREFIX, _inc)(p); break;   \
  case 10: old = JOIN(PREFIX, _dec)(p); break;
#define GET(p) *(p)
#define SET(p, value) *(p) = value
#else
#define CELL(T) atomic_##T
#define FETCH(name, p, scope) old = JOIN(JOIN(atomic_fetch, name), _explicit)(p, value, memory_order_relaxed, scope)
#define SWAP(p, scope) old = atomic_exchange_explicit(p, value, memory_order_relaxed, scope)
#define COMPARE_AND_SWAP(p, scope) \
  atomic_compare_exchange_strong_explicit(p, &old, value, memory_order_relaxed, memory_order_relaxed, scope)
#define STEPS(p)
#define GET(p) atomic_load_explicit(p, memory_order_relaxed, memory_scope_work_group)
#define SET(p, value) atomic_init(p, value)
#endif

#define OPERATE(p, scope)                          \
  switch (operation) {                             \
    case 0: FETCH(_add, p, scope); break;          \
    case 1: FETCH(_sub, p, scope); break;          \
    case 2: FETCH(_min, p, scope); break;          \
    case 3: FETCH(_max, p, scope); break;          \
    case 4: FETCH(_and, p, scope); break;          \
    case 5: FETCH(_or, p, scope); break;           \
    case 6: FETCH(_xor, p, scope); break;          \
    case 7: SWAP(p, scope); break;                 \
    case 8: COMPARE_AND_SWAP(p, scope); break;     \
    STEPS(p)                                       \
  }

// Work-item i works on cell i % CELLS. In local memory, each work-group has cells of its own. `olds` brings
// the values to compare with, and takes what the operations return.
#define KERNEL(T)                                                                                   \
  kernel void operate_##T(global T* cells, global const T* values, global T* olds, uint operation,  \
                          uint is_local) {                                                          \
    local CELL(T) shared[CELLS];                                                                    \
    const size_t i = get_global_id(0);                                                              \
    const bool leads = is_local && get_local_id(0) == 0;                                            \
    const T value = values[i];                                                                      \
    T old = olds[i];                                                                                \
    for (int c = 0; leads && c < CELLS; ++c) SET(shared + c, cells[get_group_id(0) * CELLS + c]);   \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                   \
    if (is_local) {                                                                                 \
      OPERATE((volatile local CELL(T)*)shared + i % CELLS, memory_scope_work_group)                 \
    } else {                                                                                        \
      OPERATE((volatile global CELL(T)*)cells + i % CELLS, SCOPE)                                   \
    }                                                                                               \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                   \
    for (int c = 0; leads && c < CELLS; ++c) cells[get_group_id(0) * CELLS + c] = GET(shared + c);  \
    olds[i] = old;                                                                                  \
  }

KERNEL(int)
KERNEL(uint)
#if HAS_64_BIT_ATOMICS
KERNEL(long)
KERNEL(ulong)
#endif
