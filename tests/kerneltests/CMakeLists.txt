add_executable(save_binary save_binary.c)
target_compile_definitions(save_binary PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(save_binary PRIVATE OpenCL::OpenCL)
ocltst_place_for_tests(save_binary)

ocltst_add_tests(kerneltests SOURCES format_test.cpp run_test.cpp USES ocltst_kerneltests)
add_dependencies(kerneltests_tests kerneltests check save_binary)
