ocltst_add_wrapper(embedded_profile NO_INSTALL SOURCES embedded_profile.cpp)
ocltst_place_for_tests(embedded_profile)

ocltst_add_tests(accuracy SOURCES module_test.cpp perf_test.cpp reference_test.cpp USES accuracy_reference)
