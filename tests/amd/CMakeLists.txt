ocltst_add_module(legacy AMD SOURCES module/TestList.cpp)
ocltst_place_for_tests(legacy)
set_target_properties(legacy PROPERTIES CXX_STANDARD 14)

# It exports everything, as AMD's build does.
add_library(ready_built MODULE ready_built.cpp)
target_link_libraries(ready_built PRIVATE OpenCL::OpenCL)
set_target_properties(ready_built PROPERTIES CXX_VISIBILITY_PRESET default)
ocltst_place_for_tests(ready_built)

ocltst_add_tests(amd SOURCES flags_test.cpp modules_test.cpp)
add_dependencies(amd_tests legacy ready_built ocltst_amd_adapter)
