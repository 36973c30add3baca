ocltst_add_library(replay/script
  SOURCES analysis.cpp arrangement.cpp blind_spots.cpp candidate.cpp command_order.cpp comparison.cpp
    contents.cpp demand.cpp floats.cpp kernels.cpp needed_order.cpp script.cpp selection.cpp threads.cpp
    cut.cpp difference.cpp snapshots.cpp plain_steps.cpp recordings.cpp versions.cpp
  USES ocltst_kernel_source ocltst_trace_reader
  PRIVATE ocltst_base fmt::fmt)
