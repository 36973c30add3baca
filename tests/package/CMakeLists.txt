add_library(frozen MODULE frozen/frozen.c)
target_link_libraries(frozen PRIVATE OpenCL::OpenCL)
target_compile_definitions(frozen PRIVATE CL_TARGET_OPENCL_VERSION=120)
ocltst_place_for_tests(frozen)

# These do what a user types, so they are shell scripts.
foreach(test fetch_content libcxx install deb docs commands no_gl new frozen help)
  add_test(NAME package.${test} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${test}.sh" "${PROJECT_BINARY_DIR}")
  set_tests_properties(package.${test} PROPERTIES TIMEOUT 900)
endforeach()
set_tests_properties(package.fetch_content package.commands PROPERTIES COST 100)
