# The worker links no OpenCL library: it opens dispatch itself, out of the global scope.
add_executable(ocltst-worker
  crash_handler.cpp
  drivers.cpp kept_objects.cpp main.cpp module.cpp runner_link.cpp subtest.cpp test_info.cpp worker.cpp)
target_link_libraries(ocltst-worker PRIVATE
  ocltst_abi ocltst_base ocltst_identity ocltst_protocol Boost::filesystem fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(ocltst-worker PRIVATE "LINKER:--export-dynamic-symbol=sigaction,--export-dynamic-symbol=signal")
add_dependencies(ocltst-worker ocltst_dispatch)
ocltst_place(ocltst-worker ${OCLTST_PRIVATE_DIR})
ocltst_place_files(${OCLTST_PRIVATE_DIR} valgrind.supp)
