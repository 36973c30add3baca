ocltst_add_library(common/reporter
  SOURCES reporter.cpp
  USES ocltst_api
  PRIVATE ocltst_base ocltst_host ocltst_wrapper_base)
