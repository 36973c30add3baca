ocltst_add_library(common SOURCES allocations.cpp gates.cpp programs.cpp queries.cpp USES ocltst_api)
ocltst_add_subfolders(.)
