ocltst_add_module(moody SOURCES moody.cpp)
ocltst_place_for_tests(moody)

ocltst_add_tests(nightly SOURCES devices_test.cpp expectations_test.cpp resume_test.cpp shards_test.cpp)
add_dependencies(nightly_tests moody)
