// Runs many instances of a litmus test, each on locations of its own. The host appends BEGIN, a TRIAL
// for each test, and END. It defines SUB_GROUPS, WIDEST as a scope, and LOCATIONS.
#include "prelude.clh"

enum { ACROSS_GROUPS, IN_GROUP, IN_SUB_GROUP };

#if SUB_GROUPS
#define LANE (get_sub_group_id() * get_max_sub_group_size() + get_sub_group_local_id())
#else
#define LANE 0
#endif

// A work-item plays one role in one column of instances: one in each round.
typedef struct {
  uint role, column, columns, column_in_group, columns_in_group;
} Part;

Part part_of(uint placement, uint threads, uint lane, global uint* tickets) {
  const uint me = get_local_id(0), size = get_local_size(0), groups = get_num_groups(0);
  if (placement == ACROSS_GROUPS) {
    // Work-groups that start one after the other are likely to run at once.
    const uint ticket = atomic_inc(tickets + me);
    return (Part){ticket % threads, ticket / threads * size + me, groups / threads * size, 0, 0};
  }
  // Side by side in a sub-group, or else as far apart as the work-group allows.
  const uint width = size / threads;
  const uint role = placement == IN_SUB_GROUP ? lane % threads : me / width;
  const uint column = placement == IN_SUB_GROUP ? lane / threads : me % width;
  return (Part){role, get_group_id(0) * width + column, groups * width, column, width};
}

// Lines the threads up, but never waits long: nothing says that the others are running.
void meet(global atomic_uint* arrivals, uint threads, uint patience) {
  uint arrived = atomic_fetch_add_explicit(arrivals, 1, memory_order_relaxed, WIDEST) + 1;
  for (uint looks = 0; arrived < threads && looks < patience; ++looks)
    arrived = atomic_load_explicit(arrivals, memory_order_relaxed, WIDEST);
}

#define INSTANCE (round * part.columns + part.column)
#define PLAIN_global(location) (memory + location * rounds * part.columns + INSTANCE)
#define PLAIN_local(location) (shared + (location * rounds + round) * part.columns_in_group + part.column_in_group)
#define AT_global(location) ((global atomic_uint*)PLAIN_global(location))
#define AT_local(location) ((local atomic_uint*)PLAIN_local(location))

// Gives the registers. Apart from the kernel, whose barriers would make so many cases slow to compile.
#define PLAY uint4 play(uint number, Part part, uint round, uint rounds, global uint* memory, local uint* shared)
PLAY;

// `in_local` has a bit for each location that is in local memory.
KERNEL void litmus(uint number, uint placement, uint threads, uint rounds, uint patience, uint in_local,
                   global uint* tickets, global atomic_uint* arrivals, global uint* memory,
                   global uchar4* registers, local uint* shared) {
  const Part part = part_of(placement, threads, LANE, tickets);
  const uint kept = part.role == 0 && in_local ? LOCATIONS * rounds : 0;
  for (uint i = 0; i < kept; ++i) shared[i * part.columns_in_group + part.column_in_group] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint round = 0; part.role < threads && round < rounds; ++round) {
    meet(arrivals + INSTANCE, threads, patience);
    const uint4 seen = play(number, part, round, rounds, memory, shared);
    registers[INSTANCE * threads + part.role] = convert_uchar4(min(seen, 255U));
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = 0; i < kept; ++i) {
    const uint location = i / rounds, round = i % rounds;
    if (in_local >> location & 1) *PLAIN_global(location) = *PLAIN_local(location);
  }
}

#define BEGIN                        \
  PLAY {                             \
    uint a = 0, b = 0, c = 0, d = 0; \
    switch (number) {

#define TRIAL(number, threads) \
  case number:                 \
    threads break;

#define THREAD(index, steps) \
  if (part.role == index) {  \
    steps                    \
  }

#define END                     \
    }                           \
    return (uint4)(a, b, c, d); \
  }
