// Each kernel makes some exchanges, in which a work-item mixes its value with that of its mirror image in
// the work-group. They differ in the control flow around the barriers.
#define ITEMS (get_local_size(0) * get_local_size(1) * get_local_size(2))
#define ME ((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0))
#define GROUP get_group_id(0)
#define MINE data[GROUP * ITEMS + ME]

#define EXCHANGE_THROUGH(shared, fence, value) \
  (shared)[ME] = value;                        \
  barrier(fence);                              \
  value = 3 * value + (shared)[ITEMS - 1 - ME] + (uint)ME; \
  barrier(fence);
#define EXCHANGE(value) EXCHANGE_THROUGH(scratch, CLK_LOCAL_MEM_FENCE, value)

#define KERNEL(name) kernel void name(global uint* data, local uint* scratch, uint rounds)

KERNEL(straight) {
  uint value = MINE;
  EXCHANGE(value)
  EXCHANGE(value)
  MINE = value;
}

KERNEL(global_fence) {
  uint value = MINE;
  EXCHANGE_THROUGH(data + GROUP * ITEMS, CLK_GLOBAL_MEM_FENCE, value)
  EXCHANGE_THROUGH(data + GROUP * ITEMS, CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE, value)
  MINE = value;
}

KERNEL(branch) {
  uint value = MINE;
  if (GROUP == 0) return;
  if (GROUP % 2) {
    EXCHANGE(value)
  } else {
    EXCHANGE(value)
    EXCHANGE(value)
  }
  MINE = value;
}

KERNEL(nested_loops) {
  uint value = MINE;
  for (uint round = 0; round < rounds; ++round) {
    if (round == 1) continue;
    for (uint inner = 0;; ++inner) {
      if (inner == GROUP) break;
      EXCHANGE(value)
    }
  }
  MINE = value;
}

uint exchanged(uint value, local uint* scratch) {
  EXCHANGE(value)
  return value;
}

KERNEL(function) {
  uint value = exchanged(MINE, scratch);
  for (uint round = 0; round < rounds; ++round) value = exchanged(value, scratch);
  MINE = value;
}

// The work-items part ways before each barrier, and keep a private array across it.
KERNEL(divergent) {
  uint kept[5];
  uint place = ME % 5;
  kept[place] = MINE;
  for (uint round = 0; round < rounds; ++round) {
    for (uint move = 0; move < ME % 4; ++move) {
      kept[(place + 1) % 5] = kept[place];
      place = (place + 1) % 5;
    }
    EXCHANGE(kept[place])
  }
  MINE = kept[place];
}

// Gathers `count` elements for each work-group, reverses them, and scatters them.
#define ASYNC_COPY(T)                                                                              \
  kernel void async_##T(global T* out, global const T* in, local T* from, local T* to, uint count, \
                        uint stride) {                                                             \
    const size_t first = GROUP * count * stride;                                                   \
    event_t done;                                                                                  \
    if (stride == 1) done = async_work_group_copy(from, in + first, count, 0);                     \
    else done = async_work_group_strided_copy(from, in + first, count, stride, 0);                 \
    wait_group_events(1, &done);                                                                   \
    for (size_t i = ME; i < count; i += ITEMS) to[i] = from[count - 1 - i];                        \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                  \
    if (stride == 1) done = async_work_group_copy(out + first, to, count, 0);                      \
    else done = async_work_group_strided_copy(out + first, to, count, stride, 0);                  \
    wait_group_events(1, &done);                                                                   \
  }

ASYNC_COPY(uchar)
ASYNC_COPY(uint4)
