ocltst_add_tests(parsers SOURCES parsers.cpp parsers_test.cpp)
set(libraries ocltst_base ocltst_kerneltests ocltst_programs ocltst_reduce_findings ocltst_replay_emit ocltst_replay_launch
  ocltst_replay_load ocltst_reports ocltst_runner_run ocltst_trace_views fmt::fmt)
target_link_libraries(parsers_tests PRIVATE ${libraries})
target_compile_definitions(parsers_tests PRIVATE OCLTST_SOURCE="${PROJECT_SOURCE_DIR}")

# scripts/fuzz builds this, with Clang and libFuzzer.
add_executable(parser_fuzzer EXCLUDE_FROM_ALL fuzz.cpp parsers.cpp)
target_link_libraries(parser_fuzzer PRIVATE ${libraries})
target_link_options(parser_fuzzer PRIVATE -fsanitize=fuzzer)
target_compile_definitions(parser_fuzzer PRIVATE OCLTST_SOURCE="${PROJECT_SOURCE_DIR}")
