foreach(program captured_program kernel_program pipeline_program undefined_program)
  add_executable(${program} ${program}.c)
  target_link_libraries(${program} PRIVATE OpenCL::OpenCL Threads::Threads)
  ocltst_place_for_tests(${program})
endforeach()

add_executable(careless_program careless_program.c)
target_link_libraries(careless_program PRIVATE OpenCL::OpenCL)
ocltst_add_module(expecting SOURCES expecting.cpp)
ocltst_add_wrapper(buggy NO_INSTALL SOURCES buggy.cpp)

ocltst_add_tests(reproducer SOURCES captured_data_test.cpp reproducer_test.cpp USES ocltst_trace_reader)
foreach(part careless_program expecting buggy)
  ocltst_place_for_tests(${part})
  add_dependencies(reproducer_tests ${part})
endforeach()
add_dependencies(reproducer_tests product captured_program)

ocltst_add_tests(replay SOURCES arrangement_test.cpp kernel_source_test.cpp loader_test.cpp reduce_test.cpp
  replay_test.cpp verdict_test.cpp
  USES ocltst_base ocltst_replay_emit ocltst_replay_load ocltst_trace_writer)
add_dependencies(replay_tests product captured_program kernel_program standin)

add_executable(threaded_program threaded_program.c)
target_link_libraries(threaded_program PRIVATE OpenCL::OpenCL Threads::Threads)
ocltst_add_wrapper(thread_bugs NO_INSTALL SOURCES thread_bugs.cpp)
ocltst_add_tests(candidate SOURCES candidate_test.cpp threads_test.cpp
  USES ocltst_base ocltst_replay_judge ocltst_runner_run)
# Like ocltst, it finds the player from one folder below the build's.
set_target_properties(candidate_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
foreach(part threaded_program thread_bugs)
  ocltst_place_for_tests(${part})
  add_dependencies(candidate_tests ${part})
endforeach()
add_dependencies(candidate_tests product captured_program)

find_package(PNG REQUIRED)
ocltst_add_tests(outputs SOURCES outputs_test.cpp unstable_test.cpp USES PNG::PNG)
add_dependencies(outputs_tests product buggy pipeline_program undefined_program)

ocltst_add_module(findable SOURCES findable.cpp)
ocltst_place_for_tests(findable)
ocltst_add_tests(findings SOURCES findings_test.cpp)
add_dependencies(findings_tests product findable)
