ocltst_add_library(trace/format
  USES ocltst_api)
