ocltst_add_wrapper(trace SOURCES command_timer.cpp live.cpp trace.cpp
  USES ocltst_trace_writer ocltst_trace_reader ${CMAKE_DL_LIBS})
# Threads that end, and drivers that call back, may outlive a loader that closes its layers.
target_link_options(trace PRIVATE "LINKER:-z,nodelete")
