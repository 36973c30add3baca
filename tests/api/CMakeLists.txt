ocltst_add_tests(api
  SOURCES effects_test.cpp names_test.cpp recorder_test.cpp settings_test.cpp table_test.cpp text_test.cpp files_test.cpp
  USES ocltst_base ocltst_common ocltst_host ocltst_results)

find_package(pugixml REQUIRED)
add_executable(compare_api compare_api.cpp)
target_link_libraries(compare_api PRIVATE ocltst_api ocltst_base fmt::fmt pugixml::pugixml)
ocltst_place_for_tests(compare_api)
add_dependencies(api_tests compare_api)
