include_guard(GLOBAL)

# Gives CTest one test, MODULE/Test, for each test of the module. ARGS are options of ocltst, and PROPERTIES
# those of the CTest tests.
#   ocltst_discover_tests(MODULE [ARGS option...] [PROPERTIES name value...])
function(ocltst_discover_tests module)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ARGS;PROPERTIES")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT TARGET ${module})
    message(FATAL_ERROR "Usage: ocltst_discover_tests(MODULE [ARGS option...] [PROPERTIES name value...])")
  endif()
  if(";${arg_ARGS}" MATCHES ";(-[tTmM]|--test|--module)")
    message(FATAL_ERROR "${CMAKE_MATCH_1} would add to what each CTest test runs. Leave out with -a or --tags.")
  endif()
  add_dependencies(${module} ocltst)

  # CTest reads this at each start, so the list is always that of the module as it is built.
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${module}_tests.cmake")
  file(GENERATE OUTPUT "${script}" CONTENT "\
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/list_tests.cmake]==])
_ocltst_list_tests(${module} [==[$<TARGET_FILE:ocltst>]==] [==[$<TARGET_FILE:${module}>]==]
  [==[${arg_ARGS}]==] [==[${arg_PROPERTIES}]==])
")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}")
endfunction()
