ocltst_add_library(replay/script
  SOURCES analysis.cpp arrangement.cpp blind_spots.cpp candidate.cpp command_order.cpp comparison.cpp
    contents.cpp cut.cpp demand.cpp difference.cpp floats.cpp kernels.cpp needed_order.cpp plain_steps.cpp
    recordings.cpp script.cpp selection.cpp snapshots.cpp taint.cpp threads.cpp versions.cpp
  USES ocltst_kernel_source ocltst_trace_reader
  PRIVATE ocltst_base fmt::fmt)
