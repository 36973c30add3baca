ocltst_add_wrapper(capture
  SOURCES addresses.cpp arrivals.cpp capture.cpp changed_sources.cpp told_by_test.cpp headers.cpp host_bytes.cpp
    new_memory.cpp outputs.cpp reach.cpp shared_objects.cpp transfers.cpp unknown_functions.cpp visible_memory.cpp
  USES ocltst_abi ocltst_base ocltst_common ocltst_common_extents ocltst_common_sent_memory ocltst_common_sources
    ocltst_kernel_source ocltst_trace_writer)
