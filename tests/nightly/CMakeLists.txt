find_package(pugixml REQUIRED)

ocltst_add_module(moody SOURCES moody.cpp)
ocltst_place_for_tests(moody)

ocltst_add_tests(nightly
  SOURCES compare_test.cpp devices_test.cpp expectations_test.cpp lost_device_test.cpp report_test.cpp
    resume_test.cpp shards_test.cpp slurm_test.cpp
  USES pugixml::pugixml)
add_dependencies(nightly_tests moody toy linking_program)
