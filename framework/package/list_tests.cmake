# ocltst refuses a --param that no selected test reads, so each test gets only its own.
function(_ocltst_options_for result runner library test options)
  set(kept "")
  set(param "")
  foreach(word IN LISTS options)
    if(word STREQUAL "--param")
      set(param "--param=")
      continue()
    endif()
    set(word "${param}${word}")
    set(param "")
    set(unread FALSE)
    if(word MATCHES "^--param=")
      execute_process(COMMAND "${runner}" -m "${library}" -l -t ${test} "${word}" RESULT_VARIABLE unread
        OUTPUT_QUIET ERROR_QUIET)
    endif()
    if(NOT unread)
      list(APPEND kept "${word}")
    endif()
  endforeach()
  set(${result} "${kept}" PARENT_SCOPE)
endfunction()

# The half of ocltst_discover_tests that runs in CTest.
function(_ocltst_list_tests module runner library options properties)
  set(command "${runner}" -m "${library}" ${options})
  execute_process(COMMAND ${command} -l OUTPUT_VARIABLE listing RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    # It fails again, and shows why.
    add_test(${module}/listing ${command} -l)
    return()
  endif()

  # Runs side by side would not know that a test needs the device alone.
  set(defaults RESOURCE_LOCK ocltst)
  # A skip that is unexpected, as under --fail-on-skip, adds to this line and so stays a failure.
  list(APPEND defaults SKIP_REGULAR_EXPRESSION "(^|\n)0 passed, 0 failed, [1-9][0-9]* skipped[^,]*$")

  string(REGEX REPLACE "[^ \n]+ ([^[\n]+)[^\n]*\n" "\\1;" tests "${listing}")
  string(REGEX REPLACE ";$" "" tests "${tests}")
  list(REMOVE_DUPLICATES tests)
  foreach(test ${tests})
    _ocltst_options_for(own "${runner}" "${library}" ${test} "${options}")
    add_test(${module}/${test} "${runner}" -m "${library}" ${own} -t ${test})
    set_tests_properties(${module}/${test} PROPERTIES ${defaults} ${properties})
  endforeach()
endfunction()
