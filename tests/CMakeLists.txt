find_package(GTest REQUIRED)
include(GoogleTest)

ocltst_add_headers(ocltst_test_headers ${ocltst_standard_headers} <gmock/gmock.h> <nlohmann/json.hpp>)
target_link_libraries(ocltst_test_headers PRIVATE GTest::gmock nlohmann_json::nlohmann_json)
target_compile_options(ocltst_test_headers PRIVATE -O0)

# Adds the GoogleTest program NAME_tests, whose tests CTest lists as NAME.Suite.Test.
#   ocltst_add_tests(NAME SOURCES file... [USES library...])
function(ocltst_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_executable(${name}_tests ${arg_SOURCES})
  target_link_libraries(${name}_tests PRIVATE ocltst_support GTest::gtest_main ${arg_USES})
  # Optimising a test costs more time than it saves.
  target_compile_options(${name}_tests PRIVATE -O0 -fPIC)
  target_precompile_headers(${name}_tests REUSE_FROM ocltst_test_headers)
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    PROPERTIES TIMEOUT 300)
endfunction()

# Builds a library that only tests load into tests/lib.
function(ocltst_place_for_tests target)
  set_target_properties(${target} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/lib"
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/lib")
  target_compile_options(${target} PRIVATE -O0)
endfunction()

ocltst_add_subfolders(.)
