ocltst_add_library(api SOURCES names.cpp recorder.cpp row.cpp suggest.cpp table.cpp value_types.cpp call.cpp settings.cpp)
# The headers, but not the loader: a wrapper calls only the table that it is given.
target_include_directories(ocltst_api SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(ocltst_api PUBLIC CL_TARGET_OPENCL_VERSION=300
  CL_USE_DEPRECATED_OPENCL_1_0_APIS CL_USE_DEPRECATED_OPENCL_1_1_APIS CL_USE_DEPRECATED_OPENCL_1_2_APIS
  CL_USE_DEPRECATED_OPENCL_2_0_APIS CL_USE_DEPRECATED_OPENCL_2_1_APIS CL_USE_DEPRECATED_OPENCL_2_2_APIS)
# Hundreds of thunks, which only wrappers and dispatch need: keep them out of everything else.
set_source_files_properties(call.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(ocltst_wrapper_base OBJECT wrapper.cpp)
target_link_libraries(ocltst_wrapper_base PUBLIC ocltst_api)

# Builds the wrapper libNAME.so where --wrap NAME finds it. With NO_INSTALL the caller places it.
#   ocltst_add_wrapper(NAME [NO_INSTALL] SOURCES file... [USES library...])
function(ocltst_add_wrapper name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NO_INSTALL" "" "SOURCES;USES")
  set(exports "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/wrapper.map")
  add_library(${name} MODULE ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ocltst_wrapper_base ${arg_USES})
  target_link_options(${name} PRIVATE "LINKER:--version-script=${exports}")
  if(NOT arg_NO_INSTALL)
    ocltst_place(${name} ${OCLTST_PRIVATE_DIR}/wrappers)
  endif()
endfunction()
