ocltst_add_library(common/extents SOURCES extents.cpp USES ocltst_trace_format PRIVATE ocltst_common)
