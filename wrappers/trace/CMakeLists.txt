ocltst_add_wrapper(trace SOURCES command_timer.cpp live.cpp trace.cpp
  USES ocltst_trace_writer ocltst_trace_reader ${CMAKE_DL_LIBS})
