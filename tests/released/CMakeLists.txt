foreach(test open wrapper)
  add_test(NAME released.${test} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${test}.sh" "${PROJECT_BINARY_DIR}")
endforeach()
