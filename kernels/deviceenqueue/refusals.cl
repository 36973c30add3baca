#include "parent.h"

// Each kernel is built alone, since what it does wrong may crash a compiler.
// Writes the call's code, and the two that it may have. `zero` is 0, which the compiler does not know.
#define REFUSED(name, reason, ...)              \
  kernel void name(OUTPUTS, uint zero) {        \
    clk_event_t done = create_user_event();     \
    queue_t no_queue = CLK_NULL_QUEUE;          \
    clk_event_t made;                           \
    set_user_event_status(done, CL_COMPLETE);   \
    out[0] = __VA_ARGS__;                       \
    out[1] = CLK_ENQUEUE_FAILURE;               \
    out[2] = reason;                            \
    release_event(done);                        \
  }
#define BLOCK ^{ out[3] = 1; }

#if WANT_null_queue
REFUSED(null_queue, CLK_INVALID_QUEUE,
        enqueue_kernel(no_queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), BLOCK))
#endif

#if WANT_count_without_events
REFUSED(count_without_events, CLK_INVALID_EVENT_WAIT_LIST,
        enqueue_kernel(ONE_ITEM, 1, NULL, NULL, BLOCK))
#endif

#if WANT_events_without_count
REFUSED(events_without_count, CLK_INVALID_EVENT_WAIT_LIST,
        enqueue_kernel(ONE_ITEM, zero, &done, NULL, BLOCK))
#endif

#if WANT_null_event
REFUSED(null_event, CLK_INVALID_EVENT_WAIT_LIST,
        enqueue_kernel(ONE_ITEM, 1, (clk_event_t[]){CLK_NULL_EVENT}, NULL, BLOCK))
#endif

#if WANT_local_size_zero
REFUSED(local_size_zero, CLK_INVALID_ARG_SIZE,
        enqueue_kernel(ONE_ITEM, ^(local void* memory) { out[3] = 1; }, zero))
#endif

#if WANT_not_uniform
REFUSED(not_uniform, CLK_INVALID_NDRANGE,
        enqueue_kernel(AT_ONCE, ndrange_1D(3, 2), BLOCK))
#endif

#if WANT_marker_null_queue
REFUSED(marker_null_queue, CLK_INVALID_QUEUE,
        enqueue_marker(no_queue, 1, &done, &made))
#endif

#if WANT_marker_without_events
REFUSED(marker_without_events, CLK_INVALID_EVENT_WAIT_LIST,
        enqueue_marker(get_default_queue(), zero, &done, &made))
#endif

#if WANT_marker_null_event
REFUSED(marker_null_event, CLK_INVALID_EVENT_WAIT_LIST,
        enqueue_marker(get_default_queue(), 1, (clk_event_t[]){CLK_NULL_EVENT}, &made))
#endif
