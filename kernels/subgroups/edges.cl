// For ranges whose last work-groups are smaller. The host may define REQUIRED as a work-group size.
#include "place.clh"

#ifdef REQUIRED
#define ATTRIBUTES __attribute__((reqd_work_group_size(REQUIRED)))
#else
#define ATTRIBUTES
#endif

uint group_size(void) { return get_local_size(0) * get_local_size(1) * get_local_size(2); }

// Each work-item takes the global id of the one at the other end of its work-group.
ATTRIBUTES kernel void local_barrier(global uint* results, global uint* cells, local uint* shared) {
  shared[get_local_linear_id()] = get_global_linear_id();
  barrier(CLK_LOCAL_MEM_FENCE);
  results[get_global_linear_id()] = shared[group_size() - 1 - get_local_linear_id()];
}

ATTRIBUTES kernel void global_barrier(global uint* results, global uint* cells, local uint* shared) {
  cells += linear_group_id() * place().w;
  cells[get_local_linear_id()] = get_global_linear_id();
  barrier(CLK_GLOBAL_MEM_FENCE);
  results[get_global_linear_id()] = cells[group_size() - 1 - get_local_linear_id()];
}

// Each work-item takes the sum of 1 + the global id over its work-group.
#define SUM(cell, fence)                                                      \
  if (get_local_linear_id() == 0) *(cell) = 0;                                \
  barrier(fence);                                                             \
  atomic_add(cell, (uint)get_global_linear_id() + 1);                         \
  barrier(fence);                                                             \
  results[get_global_linear_id()] = *(cell);

ATTRIBUTES kernel void local_atomic(global uint* results, global uint* cells, local uint* shared) {
  SUM(shared, CLK_LOCAL_MEM_FENCE)
}

ATTRIBUTES kernel void global_atomic(global uint* results, global uint* cells, local uint* shared) {
  SUM(cells + linear_group_id(), CLK_GLOBAL_MEM_FENCE)
}
