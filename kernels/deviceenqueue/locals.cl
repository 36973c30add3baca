#include "parent.h"

#define FORM(name) kernel void name(OUTPUTS, uint items, uint group)
#define CHILD AT_ONCE, ndrange_1D(items, group)
#define THREE_SIZES group * 4, group * 16, group * 256

// Each work-item leaves multiples of its id at the end of its share of each argument, and adds up those of its
// mirror image in the group.
void mirror_three(global uint* out, local uint* ones, local uint4* hundreds, local uint* more) {
  const uint id = get_global_id(0);
  const uint own = get_local_id(0);
  const uint other = get_local_size(0) - 1 - own;
  ones[own] = id;
  hundreds[own] = (uint4)(100 * id);
  for (uint i = 0; i < 64; ++i) more[own * 64 + i] = 10000 * id;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = ones[other] + hundreds[other].w + more[other * 64 + 63];
}

#if ALL || WANT_one_local
FORM(one_local) {
  TRY(enqueue_kernel(CHILD, ^(local void* memory) {
    local uint* ids = memory;
    ids[get_local_id(0)] = get_global_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = ids[group - 1 - get_local_id(0)];
  }, group * 4));
}
#endif

#if ALL || WANT_three_locals
FORM(three_locals) {
  TRY(enqueue_kernel(CHILD, ^(local void* a, local void* b, local void* c) { mirror_three(out, a, b, c); },
                     THREE_SIZES));
}
#endif

#if ALL || WANT_locals_and_events
FORM(locals_and_events) {
  clk_event_t gate = create_user_event();
  clk_event_t done;
  TRY(enqueue_kernel(CHILD, 1, &gate, &done,
                     ^(local void* a, local void* b, local void* c) { mirror_three(out, a, b, c); }, THREE_SIZES));
  set_user_event_status(gate, CL_COMPLETE);
  release_event(gate);
  if (!*failure) release_event(done);
}
#endif

#if (ALL && defined(cl_khr_device_enqueue_local_arg_types)) || WANT_typed_locals
FORM(typed_locals) {
  TRY(enqueue_kernel(CHILD, ^(local uint* a, local uint4* b, local uint* c) { mirror_three(out, a, b, c); },
                     THREE_SIZES));
}
#endif
