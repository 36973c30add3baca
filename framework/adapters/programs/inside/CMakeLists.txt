# What is loaded into a test program.
ocltst_add_wrapper(onedevice NO_INSTALL SOURCES one_device.cpp USES ocltst_identity)
ocltst_place(onedevice ${OCLTST_PRIVATE_DIR}/adapters)

# It is preloaded into shells and interpreters too, so it brings no C++ library and no sanitizer along. It stands
# beside dispatch, to be found by its name: LD_PRELOAD cannot hold a folder with a space.
add_library(ocltst-watch MODULE watch.cpp ../../../worker/crash_handler.cpp)
target_link_libraries(ocltst-watch PRIVATE ocltst_protocol ${CMAKE_DL_LIBS})
target_compile_options(ocltst-watch PRIVATE -fno-exceptions -fno-threadsafe-statics -fno-sanitize=all)
target_link_options(ocltst-watch PRIVATE -fno-sanitize=all LINKER:--as-needed)
ocltst_place(ocltst-watch ${OCLTST_PRIVATE_DIR}/dispatch)
