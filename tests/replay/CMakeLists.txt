foreach(program captured_program kernel_program)
  add_executable(${program} ${program}.c)
  target_link_libraries(${program} PRIVATE OpenCL::OpenCL Threads::Threads)
  ocltst_place_for_tests(${program})
endforeach()

ocltst_add_tests(replay SOURCES arrangement_test.cpp kernel_source_test.cpp loader_test.cpp reduce_test.cpp
  replay_test.cpp verdict_test.cpp
  USES ocltst_replay ocltst_trace_writer)
add_dependencies(replay_tests product captured_program kernel_program standin)
