ocltst_add_library(host
  SOURCES recorder.cpp
  USES ocltst_api)
