#include "parent.h"

// Each form has one block write a word late, and another copy it. After a failure no event is valid, so it returns.
#define FORM(name) kernel void name(OUTPUTS, uint seed)
#define MUST(...)   \
  TRY(__VA_ARGS__); \
  if (*failure) return
#define LATE ^{ out[0] = after_rounds(seed, LONG); }
#define COPY ^{ out[1] = out[0]; }
#define START_LATE(event) MUST(enqueue_kernel(ONE_ITEM, 0, NULL, event, LATE))
// The event is released at once.
#define COPY_AFTER(event)                                  \
  MUST(enqueue_kernel(ONE_ITEM, 1, &event, NULL, COPY));   \
  release_event(event)
#define MARK(marker, event)                                          \
  clk_event_t marker;                                                \
  MUST(enqueue_marker(get_default_queue(), 1, &event, &marker));     \
  release_event(event)

#define IN_LIST(name, place)                                                      \
  FORM(name) {                                                                    \
    clk_event_t list[3];                                                          \
    for (int i = 0; i < 3; ++i) {                                                 \
      if (i == place) {                                                           \
        START_LATE(&list[i]);                                                     \
      } else {                                                                    \
        MUST(enqueue_kernel(ONE_ITEM, 0, NULL, &list[i], ^{}));                   \
      }                                                                           \
    }                                                                             \
    MUST(enqueue_kernel(ONE_ITEM, 3, list, NULL, COPY));                          \
    for (int i = 0; i < 3; ++i) release_event(list[i]);                           \
  }

#if ALL || WANT_kernel_event
FORM(kernel_event) {
  clk_event_t late;
  START_LATE(&late);
  COPY_AFTER(late);
}
#endif

#if ALL || WANT_chain
FORM(chain) {
  clk_event_t last;
  START_LATE(&last);
  for (int i = 0; i < 10; ++i) {
    clk_event_t next;
    MUST(enqueue_kernel(ONE_ITEM, 1, &last, &next, ^{ out[0] = ~out[0]; }));
    release_event(last);
    last = next;
  }
  COPY_AFTER(last);
}
#endif

#if ALL || WANT_first_of_list
IN_LIST(first_of_list, 0)
#endif

#if ALL || WANT_last_of_list
IN_LIST(last_of_list, 2)
#endif

#if ALL || WANT_marker
FORM(marker) {
  clk_event_t late;
  START_LATE(&late);
  MARK(mark, late);
  COPY_AFTER(mark);
}
#endif

#if ALL || WANT_marker_of_marker
FORM(marker_of_marker) {
  clk_event_t late;
  START_LATE(&late);
  MARK(first, late);
  MARK(second, first);
  COPY_AFTER(second);
}
#endif

#if ALL || WANT_user_event_set_by_parent
FORM(user_event_set_by_parent) {
  clk_event_t gate = create_user_event();
  TRY(enqueue_kernel(ONE_ITEM, 1, &gate, NULL, COPY));
  out[0] = after_rounds(seed, LONG);
  set_user_event_status(gate, CL_COMPLETE);
  release_event(gate);
}
#endif

#if ALL || WANT_user_event_set_by_child
FORM(user_event_set_by_child) {
  clk_event_t gate = create_user_event();
  TRY(enqueue_kernel(ONE_ITEM, 1, &gate, NULL, COPY));
  TRY(enqueue_kernel(ONE_ITEM, ^{
    out[0] = after_rounds(seed, LONG);
    set_user_event_status(gate, CL_COMPLETE);
    release_event(gate);
  }));
}
#endif

#if ALL || WANT_marker_of_user_event
FORM(marker_of_user_event) {
  clk_event_t gate = create_user_event();
  retain_event(gate);
  MARK(mark, gate);
  COPY_AFTER(mark);
  out[0] = after_rounds(seed, LONG);
  set_user_event_status(gate, CL_COMPLETE);
  release_event(gate);
}
#endif

#if ALL || WANT_event_of_grandparent
FORM(event_of_grandparent) {
  clk_event_t eldest;
  MUST(enqueue_kernel(ONE_ITEM, 0, NULL, &eldest, ^{
    TRY(enqueue_kernel(ONE_ITEM, ^{ TRY(enqueue_kernel(ONE_ITEM, LATE)); }));
  }));
  COPY_AFTER(eldest);
}
#endif

#if ALL || WANT_retained_event
FORM(retained_event) {
  clk_event_t late;
  START_LATE(&late);
  retain_event(late);
  release_event(late);
  // It would take the place of an event that was deleted.
  clk_event_t other = create_user_event();
  set_user_event_status(other, CL_COMPLETE);
  COPY_AFTER(late);
  release_event(other);
}
#endif

#if ALL || WANT_event_in_block
FORM(event_in_block) {
  clk_event_t late;
  START_LATE(&late);
  TRY(enqueue_kernel(ONE_ITEM, ^{
    clk_event_t inherited = late;
    COPY_AFTER(inherited);
  }));
}
#endif

#if ALL || WANT_two_queues
kernel void two_queues(OUTPUTS, uint seed, queue_t other) {
  clk_event_t late;
  MUST(enqueue_kernel(other, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), 0, NULL, &late, LATE));
  COPY_AFTER(late);
}
#endif

// Alone, since CLK_NULL_EVENT crashes a compiler.
#if WANT_null_event
kernel void null_event(OUTPUTS) { *out = is_valid_event(CLK_NULL_EVENT); }
#endif

#if ALL || WANT_validity
kernel void validity(OUTPUTS) {
  clk_event_t events[3];
  events[0] = create_user_event();
  TRY(enqueue_kernel(ONE_ITEM, 1, &events[0], &events[1], ^{}));
  TRY(enqueue_marker(get_default_queue(), 1, &events[1], &events[2]));
  for (int i = 0; i < 3 && !*failure; ++i) out[i] = is_valid_event(events[i]);
  set_user_event_status(events[0], CL_COMPLETE);
  for (int i = 0; i < 3 && !*failure; ++i) release_event(events[i]);
}
#endif

#if ALL || WANT_many_events
kernel void many_events(OUTPUTS, uint count) {
  clk_event_t events[1024];
  for (uint i = 0; i < count; ++i) events[i] = create_user_event();
  *out = 0;
  for (uint i = 0; i < count; ++i) {
    if (!is_valid_event(events[i])) continue;
    ++*out;
    set_user_event_status(events[i], CL_COMPLETE);
    release_event(events[i]);
  }
}
#endif

#if ALL || WANT_failed_user_event
kernel void failed_user_event(OUTPUTS) {
  clk_event_t gate = create_user_event();
  out[0] = enqueue_kernel(ONE_ITEM, 1, &gate, NULL, ^{ out[1] = 1; }) == CLK_SUCCESS;
  set_user_event_status(gate, -1);
  release_event(gate);
}
#endif

#if ALL || WANT_profiled
kernel void profiled(OUTPUTS, uint in_grandchild, global void* times) {
  const uint seed = get_global_size(0);
  clk_event_t child;
  MUST(enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 0, NULL, &child, ^{
    if (in_grandchild) {
      TRY(enqueue_kernel(ONE_ITEM, LATE));
    } else {
      out[0] = after_rounds(seed, LONG);
    }
  }));
  capture_event_profiling_info(child, CLK_PROFILING_COMMAND_EXEC_TIME, times);
  release_event(child);
}
#endif
