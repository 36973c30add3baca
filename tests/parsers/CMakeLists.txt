ocltst_add_tests(parsers SOURCES parsers.cpp parsers_test.cpp)
set(libraries ocltst_base ocltst_kerneltests ocltst_replay_emit ocltst_replay_load ocltst_reports ocltst_runner_run
  ocltst_trace_views fmt::fmt)
target_link_libraries(parsers_tests PRIVATE ${libraries})
target_compile_definitions(parsers_tests PRIVATE OCLTST_SOURCE="${PROJECT_SOURCE_DIR}")

# scripts/fuzz builds this, with Clang and libFuzzer.
add_executable(fuzz EXCLUDE_FROM_ALL fuzz.cpp parsers.cpp)
target_link_libraries(fuzz PRIVATE ${libraries})
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
target_compile_definitions(fuzz PRIVATE OCLTST_SOURCE="${PROJECT_SOURCE_DIR}")
