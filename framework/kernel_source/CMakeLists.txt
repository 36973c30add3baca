ocltst_add_library(kernel_source
  SOURCES condition.cpp functions.cpp macros.cpp preprocessor.cpp tokens.cpp
  PRIVATE ocltst_base ocltst_trace_format)
