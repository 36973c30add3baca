add_executable(override_program program.cpp)
target_link_libraries(override_program PRIVATE ocltst_api OpenCL::OpenCL Threads::Threads)
ocltst_place_for_tests(override_program)

ocltst_add_tests(override SOURCES override_test.cpp)
add_dependencies(override_tests override_program)
