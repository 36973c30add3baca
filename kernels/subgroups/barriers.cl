// In each round a work-item puts its value into its cell, and takes that of the work-item `sources[i]`. The
// host defines BARRIER_ARGUMENTS, IMAGE, and PUT and TAKE as one of the pairs below.
#include "place.clh"

#define IN_ONE_GROUP(i) ((i) % get_local_size(0))
#define PUT_local(i, value) shared[IN_ONE_GROUP(i)] = value
#define TAKE_local(i) shared[IN_ONE_GROUP(i)]
#define PUT_global(i, value) cells[i] = value
#define TAKE_global(i) cells[i]
#define PUT_both(i, value) PUT_local(i, value & 0xffff), PUT_global(i, value >> 16)
#define TAKE_both(i) (TAKE_local(i) | TAKE_global(i) << 16)
#define PUT_image(i, value) write_imageui(cells, (int2)(i, 0), (uint4)(value))
#define TAKE_image(i) read_imageui(cells, (int2)(i, 0)).x

#if IMAGE
#define CELLS read_write image2d_t
#else
#define CELLS global uint*
#endif

#define ROUND                           \
  PUT(i, value);                        \
  sub_group_barrier(BARRIER_ARGUMENTS); \
  value = 3 * TAKE(sources[i]) + 1;     \
  sub_group_barrier(BARRIER_ARGUMENTS);

#define EXCHANGE(name, rounds_of_exchange)                                                       \
  kernel void name(global uint4* places, global const uint* sources, global const uint* rounds,  \
                   global uint* values, local uint* shared, CELLS cells) {                       \
    const uint i = get_global_id(0);                                                             \
    uint value = values[i];                                                                      \
    places[i] = place();                                                                         \
    rounds_of_exchange                                                                           \
    values[i] = value;                                                                           \
  }

EXCHANGE(straight, ROUND)
EXCHANGE(in_branch, if (rounds[i]) { ROUND })
EXCHANGE(in_loop, for (uint round = 0; round < rounds[i]; ++round) { ROUND })
