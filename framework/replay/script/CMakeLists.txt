ocltst_add_library(replay/script
  SOURCES analysis.cpp arrangement.cpp blind_spots.cpp command_order.cpp comparison.cpp contents.cpp demand.cpp
    floats.cpp kernels.cpp script.cpp selection.cpp
  USES ocltst_kernel_source ocltst_trace_reader
  PRIVATE ocltst_base fmt::fmt)
