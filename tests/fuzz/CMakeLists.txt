# Each NAME_test.cpp is the program fuzz_NAME_tests, linked with the generator of that name if there is one.
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  string(REGEX REPLACE "_test$" "" name fuzz_${name})
  ocltst_add_tests(${name} SOURCES ${source} USES $<TARGET_NAME_IF_EXISTS:ocltst_${name}>)
endforeach()
