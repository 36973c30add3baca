#include "place.clh"

// Some compilers take no notice of noinline, but leave a function of this size as a call.
#define FOUR(code) code code code code
#define STIR(x) FOUR(FOUR(x = (x ^ x >> 7) * 2654435761U + 1;))

#define ASK_TWICE(query)                                                    \
  __attribute__((noinline)) uint call_##query(uint x) {                     \
    STIR(x)                                                                 \
    return x + query();                                                     \
  }                                                                         \
  kernel void ask_##query(global uint* direct, global uint* through_call) { \
    uint i = get_global_id(0), stirred = i;                                 \
    STIR(stirred)                                                           \
    direct[i] = query();                                                    \
    through_call[i] = call_##query(i) - stirred;                            \
  }

ASK_TWICE(get_sub_group_size)
ASK_TWICE(get_max_sub_group_size)
ASK_TWICE(get_num_sub_groups)
ASK_TWICE(get_enqueued_num_sub_groups)
ASK_TWICE(get_sub_group_id)
ASK_TWICE(get_sub_group_local_id)
