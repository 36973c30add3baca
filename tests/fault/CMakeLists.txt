ocltst_add_module(faultcases SOURCES cases.cpp)
ocltst_place_for_tests(faultcases)

add_executable(fault_subject subject.cpp)
target_link_libraries(fault_subject PRIVATE ocltst_api OpenCL::OpenCL)
ocltst_place_for_tests(fault_subject)

ocltst_add_tests(fault SOURCES mutate_test.cpp sweep_test.cpp wrapper_test.cpp)
add_dependencies(fault_tests faultcases fault_subject standin)
