add_test(NAME released.open COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/open.sh" "${PROJECT_BINARY_DIR}")
