ocltst_add_library(common/sources
  SOURCES sources.cpp
  USES ocltst_api ocltst_kernel_source
  PRIVATE ocltst_base ocltst_trace_writer)
