#include "parent.h"

// The first work-item of each group enqueues a child for the group's words. Then each writes its own, and the last
// of a group does so late.
#define WITH_FLAG(name, flag, word)                                                         \
  kernel void name(OUTPUTS) {                                                               \
    const uint id = get_global_id(0);                                                       \
    const uint items = get_global_size(0);                                                  \
    if (get_local_id(0) == 0) {                                                             \
      TRY(enqueue_kernel(get_default_queue(), flag, ndrange_1D(get_local_size(0)), ^{       \
        const uint i = id + get_global_id(0);                                               \
        out[items + i] = word;                                                              \
      }));                                                                                  \
    }                                                                                       \
    out[id] = after_rounds(id, get_local_id(0) == get_local_size(0) - 1 ? LONG : 0);        \
  }

#if ALL || WANT_no_wait
WITH_FLAG(no_wait, CLK_ENQUEUE_FLAGS_NO_WAIT, i)
#endif

#if ALL || WANT_wait_work_group
WITH_FLAG(wait_work_group, CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP, out[i])
#endif

#if ALL || WANT_wait_kernel
WITH_FLAG(wait_kernel, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, out[items - 1 - i])
#endif

#if ALL || WANT_family
kernel void family(OUTPUTS, global uint* counts, uint width, uint depth) {
  for (uint i = 0; depth > 1 && i < width; ++i)
    TRY(enqueue_kernel(ONE_ITEM, ^{ family(failure, out, counts + 1, width, depth - 1); }));
  atomic_xchg(out, after_rounds(depth, LONG / 20));
  atomic_inc(counts);
}
#endif
