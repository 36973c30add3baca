# Each NAME_test.cpp is the program fuzz_NAME_tests, linked with the generator of that name if there is one.
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  string(REGEX REPLACE "_test$" "" name fuzz_${name})
  ocltst_add_tests(${name} SOURCES ${source} USES $<TARGET_NAME_IF_EXISTS:ocltst_${name}>)
endforeach()

ocltst_add_module(toyfuzz SOURCES toy.cpp USES ocltst_generator)
ocltst_place_for_tests(toyfuzz)
ocltst_add_wrapper(miscompiler NO_INSTALL SOURCES miscompiler.cpp USES ocltst_base)
ocltst_place_for_tests(miscompiler)
add_dependencies(fuzz_campaign_tests miscompiler toyfuzz)
target_link_libraries(fuzz_symptom_tests PRIVATE ocltst_fuzz)
