# OpenCL C on the host, for the modules that ship. Not installed.
ocltst_add_library(clc
  SOURCES built_ins.cpp conversions.cpp history.cpp integer_functions.cpp operators.cpp real_functions.cpp
          types.cpp value.cpp
  USES ocltst_sdk_types
  PRIVATE fmt::fmt)
# A reference rounds once for each operation that it spells out.
target_compile_options(ocltst_clc PRIVATE -ffp-contract=off)

add_subdirectory(batch)
add_subdirectory(hostapi)
