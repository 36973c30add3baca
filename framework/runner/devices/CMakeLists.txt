ocltst_add_library(runner/devices
  SOURCES devices.cpp installed_drivers.cpp
  USES ocltst_process
  PRIVATE ocltst_base fmt::fmt)
