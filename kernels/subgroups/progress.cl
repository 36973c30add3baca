#include "place.clh"

// So many looks take seconds on a GPU. To give up then spares the device a hang.
#define PATIENCE (1 << 28)
#define GIVEN_UP UINT_MAX
#define RELAXED memory_order_relaxed, memory_scope_work_group

// The first work-item of each sub-group waits for its turn, and passes it on.
kernel void take_turns(global uint4* places, global uint* turns, uint backwards) {
  local atomic_uint turn;
  if (get_local_linear_id() == 0) atomic_init(&turn, 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  places[get_global_linear_id()] = place();
  if (get_sub_group_local_id() != 0) return;
  const uint mine = backwards ? get_num_sub_groups() - 1 - get_sub_group_id() : get_sub_group_id();
  uint seen = atomic_load_explicit(&turn, RELAXED);
  for (uint looks = 0; seen < mine && looks < PATIENCE; ++looks) seen = atomic_load_explicit(&turn, RELAXED);
  atomic_store_explicit(&turn, seen == mine ? mine + 1 : GIVEN_UP, RELAXED);
  turns[get_global_linear_id()] = seen;
}
