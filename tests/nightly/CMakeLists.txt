find_package(pugixml REQUIRED)

ocltst_add_module(moody SOURCES moody.cpp)
ocltst_place_for_tests(moody)

ocltst_add_tests(nightly
  SOURCES compare_test.cpp devices_test.cpp expectations_test.cpp lost_device_test.cpp report_test.cpp
    resume_test.cpp shards_test.cpp slurm_test.cpp
  USES pugixml::pugixml)
add_dependencies(nightly_tests moody toy linking_program)

# Debian's own Python, since it is the one that has Debian's Selenium.
add_test(NAME nightly.Page COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/page_test.py)
set_tests_properties(nightly.Page PROPERTIES TIMEOUT 300 ENVIRONMENT "BUILD=${PROJECT_BINARY_DIR}")
