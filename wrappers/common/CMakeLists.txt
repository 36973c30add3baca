ocltst_add_library(common SOURCES allocations.cpp USES ocltst_api)
