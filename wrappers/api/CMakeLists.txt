ocltst_add_library(api SOURCES names.cpp recorder.cpp row.cpp suggest.cpp table.cpp)
# The headers, but not the loader: a wrapper calls only the table that it is given.
target_include_directories(ocltst_api SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(ocltst_api PUBLIC CL_TARGET_OPENCL_VERSION=300
  CL_USE_DEPRECATED_OPENCL_1_0_APIS CL_USE_DEPRECATED_OPENCL_1_1_APIS CL_USE_DEPRECATED_OPENCL_1_2_APIS
  CL_USE_DEPRECATED_OPENCL_2_0_APIS CL_USE_DEPRECATED_OPENCL_2_1_APIS CL_USE_DEPRECATED_OPENCL_2_2_APIS)
