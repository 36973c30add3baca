add_executable(traced_program traced_program.cpp)
target_link_libraries(traced_program PRIVATE ocltst_api OpenCL::OpenCL Threads::Threads)
ocltst_place_for_tests(traced_program)

ocltst_add_tests(trace SOURCES format_test.cpp trace_test.cpp USES ocltst_trace_reader ocltst_trace_writer)
add_dependencies(trace_tests ocltst trace check check_vendor fault glprobe glshare gltexture traced_program)
