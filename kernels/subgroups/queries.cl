#include "place.clh"

KERNEL void describe(global uint4* places, global uint* sizes, global uint* counts,
                     global uint* enqueued_counts) {
  const size_t i = get_global_linear_id();
  places[i] = place();
  sizes[i] = get_sub_group_size();
  counts[i] = get_num_sub_groups();
  enqueued_counts[i] = get_enqueued_num_sub_groups();
}
