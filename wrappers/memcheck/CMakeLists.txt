ocltst_add_wrapper(memcheck
  SOURCES byte_set.cpp callbacks.cpp code.cpp conflicts.cpp copies.cpp enqueuing.cpp examination.cpp findings.cpp
    held_launches.cpp hold.cpp
    item_order.cpp kernels.cpp launch.cpp launch_check.cpp memcheck.cpp memories.cpp not_finite.cpp objects.cpp order.cpp
    poison.cpp probe.cpp rehearsal.cpp screening.cpp state.cpp uses.cpp workshop.cpp
  USES ocltst_base ocltst_common ocltst_common_extents ocltst_common_reporter ocltst_common_sent_memory
    ocltst_common_sources ocltst_host ocltst_kernel_source fmt::fmt
    Threads::Threads)
