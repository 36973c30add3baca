ocltst_add_library(identity
  SOURCES device.cpp libraries.cpp
  USES ocltst_api
  PRIVATE ocltst_base PkgConfig::xxhash fmt::fmt)
