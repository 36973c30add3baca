add_library(memcheck_scenarios STATIC bounds.cpp harmless.cpp host.cpp races.cpp results.cpp session.cpp)
target_link_libraries(memcheck_scenarios PUBLIC ocltst_api)
target_compile_options(memcheck_scenarios PRIVATE -O0)

add_executable(memcheck_program program.cpp)
target_link_libraries(memcheck_program PRIVATE memcheck_scenarios OpenCL::OpenCL Threads::Threads)

ocltst_add_module(memcheckcases SOURCES module.cpp)
target_link_libraries(memcheckcases PRIVATE memcheck_scenarios)

ocltst_add_tests(memcheck SOURCES memcheck_test.cpp)
add_dependencies(memcheck_tests product)
foreach(part memcheck_program memcheckcases)
  ocltst_place_for_tests(${part})
  add_dependencies(memcheck_tests ${part})
endforeach()
