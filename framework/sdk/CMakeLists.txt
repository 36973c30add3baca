ocltst_add_library(sdk
  SOURCES axis.cpp checks.cpp embedded.cpp entry.cpp fixture.cpp function_address.cpp guard.cpp host_memory.cpp
          instance.cpp memory.cpp param.cpp printed.cpp programs.cpp random.cpp requirements.cpp
  USES ocltst_abi fmt::fmt OpenCL::OpenCL Threads::Threads
  PRIVATE ocltst_api ${CMAKE_DL_LIBS})

# Set here, not in a header, so that they hold whichever OpenCL header a file includes first.
target_compile_definitions(ocltst_sdk PUBLIC
  CL_TARGET_OPENCL_VERSION=300 CL_HPP_TARGET_OPENCL_VERSION=300 CL_HPP_MINIMUM_OPENCL_VERSION=110
  CL_HPP_ENABLE_EXCEPTIONS)
foreach(version 1_0 1_1 1_2 2_0 2_1 2_2)
  target_compile_definitions(ocltst_sdk PUBLIC CL_USE_DEPRECATED_OPENCL_${version}_APIS)
endforeach()
target_compile_features(ocltst_sdk PUBLIC cxx_std_20)

ocltst_publish(ocltst_sdk)

include(add_module.cmake)
ocltst_place_files(${OCLTST_PACKAGE_DIR} add_module.cmake exports.map)
if(OCLTST_GL)
  include(gl.cmake)
endif()
