ocltst_add_wrapper(modern NO_INSTALL SOURCES layer/commands.cpp layer/layer.cpp layer/memory.cpp layer/semaphores.cpp)
ocltst_place_for_tests(modern)

add_executable(modern_program modern_program.cpp)
target_link_libraries(modern_program PRIVATE ocltst_api OpenCL::OpenCL)
ocltst_place_for_tests(modern_program)

add_subdirectory(watched)

add_executable(pointer_program pointer_program.cpp)
target_link_libraries(pointer_program PRIVATE ocltst_api OpenCL::OpenCL Threads::Threads)
ocltst_place_for_tests(pointer_program)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
ocltst_add_tests(extensions SOURCES ${sources})
