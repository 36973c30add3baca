add_executable(captured_program captured_program.c)
target_link_libraries(captured_program PRIVATE OpenCL::OpenCL Threads::Threads)
ocltst_place_for_tests(captured_program)

ocltst_add_tests(replay SOURCES arrangement_test.cpp loader_test.cpp reduce_test.cpp replay_test.cpp
  USES ocltst_replay ocltst_trace_writer)
add_dependencies(replay_tests product captured_program)
