// The host appends BEGIN, a CASE for each operation, and END. It defines SUB_GROUPS, CELLS and ROUNDS.
#include "prelude.clh"

#define IN_global global
#define IN_local local
#define IN_generic
#define START_global region
#define START_local shared
#define START_generic (is_local ? (void*)shared : (void*)region)

#define REPEAT for (int round = 0; round < ROUNDS; ++round)

#if SUB_GROUPS
#define FIRST_CELL (by_sub_group ? get_sub_group_id() * CELLS : 0)
#else
#define FIRST_CELL 0
#endif

// Apart from the kernel, whose barriers would make so many cases slow to compile.
#define PERFORM                                                                                     \
  uint perform(uint number, uint is_local, uint i, uint me, uint cell, global uint4* region,       \
               local uint4* shared, local uint2* spare, global const void* values, global void* olds)
PERFORM;

// The cells lie in regions of a uint4 for each work-item of a group. All groups share the first, or each has
// its own, of which it may work on a copy in local memory. `olds` brings the values to compare with, and takes
// what the operations find. A report is the region, the cell in it, and whether an exchange took place.
KERNEL void operate(uint number, uint is_local, uint by_group, uint by_sub_group, global uint4* cells,
                    global const void* values, global void* olds, global uint4* reports, local uint4* shared,
                    local uint2* spare) {
  const uint i = get_global_id(0), me = get_local_id(0);
  const uint index = by_group ? get_group_id(0) : 0, cell = FIRST_CELL + me % CELLS;
  global uint4* region = cells + index * get_local_size(0);
  if (is_local) shared[me] = region[me];
  barrier(CLK_LOCAL_MEM_FENCE);
  reports[i] = (uint4)(index, cell, perform(number, is_local, i, me, cell, region, shared, spare, values, olds), 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (is_local) region[me] = shared[me];
}

#define BEGIN                \
  PERFORM {                  \
    bool exchanged = true;   \
    switch (number) {

#define CASE(number, A, T, space, statement)                        \
  case number: {                                                    \
    typedef T Value;                                                \
    typedef IN_##space T Plain;                                     \
    typedef volatile IN_##space atomic_flag Flag;                   \
    volatile IN_##space A* p = (IN_##space A*)START_##space + cell; \
    const T value = ((global const T*)values)[i];                   \
    T old = ((global T*)olds)[i];                                   \
    statement;                                                      \
    ((global T*)olds)[i] = old;                                     \
  } break;

#define END           \
    }                 \
    return exchanged; \
  }
