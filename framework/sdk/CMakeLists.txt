ocltst_add_library(sdk
  SOURCES detail/axis.cpp detail/checks.cpp detail/embedded.cpp detail/entry.cpp detail/fixture.cpp
    detail/function_address.cpp detail/guard.cpp detail/host_memory.cpp detail/instance.cpp detail/memory.cpp
    detail/param.cpp detail/printed.cpp detail/programs.cpp detail/random.cpp detail/requirements.cpp
    detail/wanted.cpp
  USES ocltst_abi fmt::fmt OpenCL::OpenCL Threads::Threads
  PRIVATE ocltst_api ocltst_base ${CMAKE_DL_LIBS})

# Set here, not in a header, so that they hold whichever OpenCL header a file includes first.
target_compile_definitions(ocltst_sdk PUBLIC
  CL_TARGET_OPENCL_VERSION=300 CL_HPP_TARGET_OPENCL_VERSION=300 CL_HPP_MINIMUM_OPENCL_VERSION=110
  CL_HPP_ENABLE_EXCEPTIONS)
foreach(version 1_0 1_1 1_2 2_0 2_1 2_2)
  target_compile_definitions(ocltst_sdk PUBLIC CL_USE_DEPRECATED_OPENCL_${version}_APIS)
endforeach()
target_compile_features(ocltst_sdk PUBLIC cxx_std_20)

file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.hpp)
ocltst_publish(ocltst_sdk HEADERS ${headers} detail/instance.hpp)

# The description of types is all in headers, so code that is no module can use it.
add_library(ocltst_sdk_types INTERFACE)
target_include_directories(ocltst_sdk_types INTERFACE "${PROJECT_BINARY_DIR}/include/sdk")
target_compile_definitions(ocltst_sdk_types INTERFACE CL_TARGET_OPENCL_VERSION=300)

ocltst_place_files(${OCLTST_PACKAGE_DIR} add_module.cmake exports.map)
if(OCLTST_GL)
  include(gl/gl.cmake)
endif()
