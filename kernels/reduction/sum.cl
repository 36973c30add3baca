// Built with T, its size in BITS, IS_FLOAT, and one of the four forms. Each work-item adds up every
// get_global_size(0)-th value, and each work-group writes the sum of its work-items.
#if IS_FLOAT && BITS == 64 && defined(cl_khr_fp64)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#ifdef TREE
T group_sum(T own, local T* scratch) {
  const uint id = get_local_id(0);
  scratch[id] = own;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint left = get_local_size(0); left > 1; left = (left + 1) / 2) {
    if (id < left / 2) scratch[id] += scratch[id + (left + 1) / 2];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return scratch[0];
}
#endif

#ifdef ATOMIC
#if BITS == 64
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define WORD ulong
#define AS_WORD as_ulong
#define AS_REAL as_double
#define ADD atom_add
#define EXCHANGE_IF atom_cmpxchg
#else
#define WORD uint
#define AS_WORD as_uint
#define AS_REAL as_float
#define ADD atomic_add
#define EXCHANGE_IF atomic_cmpxchg
#endif

#if IS_FLOAT
#define ADD_ATOMICALLY(space, sum, value)                                                    \
  for (WORD guess = 0, seen;; guess = seen) {                                                \
    seen = EXCHANGE_IF((volatile space WORD*)(sum), guess, AS_WORD(AS_REAL(guess) + value)); \
    if (seen == guess) break;                                                                \
  }
#else
#define ADD_ATOMICALLY(space, sum, value) ADD(sum, value)
#endif

T group_sum(T own, local T* scratch) {
  if (get_local_id(0) == 0) scratch[0] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  ADD_ATOMICALLY(local, scratch, own);
  barrier(CLK_LOCAL_MEM_FENCE);
  return scratch[0];
}
#endif

#ifdef WORK_GROUP
T group_sum(T own, local T* scratch) { return work_group_reduce_add(own); }
#endif

#ifdef SUB_GROUP
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

T group_sum(T own, local T* scratch) {
  const T part = sub_group_reduce_add(own);
  if (get_sub_group_local_id() == 0) scratch[get_sub_group_id()] = part;
  barrier(CLK_LOCAL_MEM_FENCE);
  T all = 0;
  if (get_local_id(0) == 0) {
    for (uint i = 0; i < get_num_sub_groups(); ++i) all += scratch[i];
  }
  return all;
}
#endif

// Only the atomic form adds to `total`. For the others it takes a second launch, of one group.
kernel void sum(global const T* values, uint count, global T* sums, global T* total, local T* scratch) {
  T own = 0;
  for (size_t i = get_global_id(0); i < count; i += get_global_size(0)) own += values[i];
  const T of_group = group_sum(own, scratch);
  if (get_local_id(0) == 0) {
    sums[get_group_id(0)] = of_group;
#ifdef ATOMIC
    ADD_ATOMICALLY(global, total, of_group);
#endif
  }
}
