ocltst_add_module(unruly SOURCES unruly.cpp)
ocltst_place_for_tests(unruly)
ocltst_add_module(untidy SOURCES untidy.cpp)
ocltst_place_for_tests(untidy)
ocltst_add_module(outlasting OUTLASTS_FAILURE SOURCES outlasting.cpp)
ocltst_place_for_tests(outlasting)

add_library(future MODULE future.c)
target_link_libraries(future PRIVATE ocltst_abi)
ocltst_place_for_tests(future)

ocltst_add_tests(runner SOURCES bad_input_test.cpp isolation_test.cpp outlasting_test.cpp output_test.cpp selection_test.cpp)
add_dependencies(runner_tests unruly untidy outlasting future sdkcases)
