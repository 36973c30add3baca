set(headers "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:include/ocltst/amd/include>")

# What ocltst_add_module(... AMD ...) links. The SDK is private, so that AMD's sources keep their C++14 and
# their OpenCL 2.2.
add_library(ocltst_amd STATIC base_test.cpp entry.cpp subtest.cpp suite.cpp test_imp.cpp utilities.cpp)
target_link_libraries(ocltst_amd PUBLIC OpenCL::OpenCL Threads::Threads PRIVATE ocltst_abi ocltst_api ocltst_base)
target_include_directories(ocltst_amd PUBLIC ${headers})
target_compile_definitions(ocltst_amd INTERFACE CL_TARGET_OPENCL_VERSION=220
  CL_USE_DEPRECATED_OPENCL_1_1_APIS= CL_USE_DEPRECATED_OPENCL_1_2_APIS= CL_USE_DEPRECATED_OPENCL_2_0_APIS=)
ocltst_publish(ocltst_amd HEADERS include)

if(OCLTST_GL)
  add_library(ocltst_amd_gl STATIC gl_common.cpp)
  target_include_directories(ocltst_amd_gl PUBLIC ${headers})
  # libGL has the functions of extensions too, which AMD's tests reach through GLEW.
  target_link_libraries(ocltst_amd_gl PRIVATE ocltst_sdk_gl GL)
  target_compile_definitions(ocltst_amd_gl INTERFACE GL_GLEXT_PROTOTYPES)
  ocltst_publish(ocltst_amd_gl)
endif()

# The worker loads this for a library that was built for AMD's ocltst.
add_library(ocltst_amd_adapter MODULE adapter.cpp subtest.cpp suite.cpp)
target_include_directories(ocltst_amd_adapter PRIVATE include)
target_link_libraries(ocltst_amd_adapter PRIVATE ocltst_abi ocltst_base ocltst_host ${CMAKE_DL_LIBS})
set_target_properties(ocltst_amd_adapter PROPERTIES OUTPUT_NAME amd)
ocltst_place(ocltst_amd_adapter ${OCLTST_PRIVATE_DIR}/adapters)
