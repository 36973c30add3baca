ocltst_add_library(common SOURCES allocations.cpp gates.cpp programs.cpp USES ocltst_api)
add_subdirectory(extents)
