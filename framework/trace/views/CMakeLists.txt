ocltst_add_library(trace/views
  SOURCES chrome.cpp data_diff.cpp diff.cpp filter.cpp json.cpp jsonl.cpp print.cpp strands.cpp summary.cpp
    trace_files.cpp
  USES ocltst_trace_reader
  PRIVATE ocltst_base fmt::fmt)
