ocltst_add_module(graded SOURCES graded.cpp)
ocltst_place_for_tests(graded)

ocltst_add_tests(causes SOURCES causes_test.cpp fail_on_test.cpp stored_test.cpp)
add_dependencies(causes_tests graded)
