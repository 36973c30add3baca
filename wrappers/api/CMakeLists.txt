ocltst_add_library(api
  SOURCES call.cpp effects_text.cpp host_rows.cpp implied_effects.cpp names.cpp row.cpp settings.cpp table.cpp
    value_types.cpp versions.cpp
  PRIVATE ocltst_base)
# The headers, but not the loader: a wrapper calls only the table that it is given.
target_include_directories(ocltst_api SYSTEM PUBLIC "$<BUILD_INTERFACE:${OpenCL_INCLUDE_DIRS}>")
target_compile_features(ocltst_api PUBLIC cxx_std_20)
target_compile_definitions(ocltst_api PUBLIC CL_TARGET_OPENCL_VERSION=300
  CL_USE_DEPRECATED_OPENCL_1_0_APIS CL_USE_DEPRECATED_OPENCL_1_1_APIS CL_USE_DEPRECATED_OPENCL_1_2_APIS
  CL_USE_DEPRECATED_OPENCL_2_0_APIS CL_USE_DEPRECATED_OPENCL_2_1_APIS CL_USE_DEPRECATED_OPENCL_2_2_APIS)
# Hundreds of thunks, which only wrappers and dispatch need: keep them out of everything else.
set_source_files_properties(call.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(ocltst_wrapper_base STATIC wrapper.cpp)
target_link_libraries(ocltst_wrapper_base PUBLIC ocltst_api PRIVATE ocltst_base)
ocltst_publish(ocltst_api ocltst_wrapper_base
  HEADERS call.hpp effects.hpp names.hpp note_kind.hpp settings.hpp table.hpp wrapper.hpp wrapper_abi.h)

ocltst_place_files(${OCLTST_PACKAGE_DIR} add_wrapper.cmake wrapper.map)
