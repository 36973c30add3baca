find_package(benchmark REQUIRED)

add_executable(dispatch_cost dispatch_cost.cpp)
target_link_libraries(dispatch_cost PRIVATE ocltst_host benchmark::benchmark ${CMAKE_DL_LIBS})
target_compile_definitions(dispatch_cost PRIVATE OCLTST_DISPATCH="$<TARGET_SONAME_FILE:ocltst_dispatch>")
add_dependencies(dispatch_cost ocltst_dispatch)
set_target_properties(dispatch_cost PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/lib")

ocltst_add_module(trivial SOURCES trivial.cpp)
ocltst_add_module(small_kernels SOURCES small_kernels.cpp)
ocltst_add_module(amd_twins AMD SOURCES amd_twins.cpp)
set_target_properties(trivial small_kernels amd_twins PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/lib")

add_executable(chain_program chain_program.c)
target_link_libraries(chain_program PRIVATE OpenCL::OpenCL)
ocltst_place_for_tests(chain_program)

ocltst_add_wrapper(memory_meter NO_INSTALL SOURCES memory_meter.cpp)
ocltst_place_for_tests(memory_meter)
foreach(program gemm many_objects)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE ocltst_api OpenCL::OpenCL ${CMAKE_DL_LIBS})
  ocltst_place_for_tests(${program})
endforeach()
