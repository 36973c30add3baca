ocltst_add_wrapper(claimed_version NO_INSTALL SOURCES claimed_version.cpp)
ocltst_place_for_tests(claimed_version)

foreach(test baseline listing versions)
  add_test(NAME suite.${test} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${test}.sh" "${PROJECT_BINARY_DIR}")
endforeach()
set_tests_properties(suite.baseline PROPERTIES PROCESSORS 2 TIMEOUT 1500 COST 1000 SKIP_RETURN_CODE 77)

ocltst_add_tests(rules SOURCES rules_test.cpp USES ocltst_abi ${CMAKE_DL_LIBS})
