ocltst_add_library(common
  SOURCES allocations.cpp gates.cpp programs.cpp queries.cpp reporter.cpp
  USES ocltst_api
  PRIVATE ocltst_base ocltst_host ocltst_wrapper_base)
ocltst_add_subfolders(.)
