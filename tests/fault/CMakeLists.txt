ocltst_add_module(faultcases SOURCES cases.cpp)
ocltst_place_for_tests(faultcases)
