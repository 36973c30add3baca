find_package(PkgConfig REQUIRED)
pkg_check_modules(blobs REQUIRED IMPORTED_TARGET libxxhash libzstd)

ocltst_add_library(trace_writer
  SOURCES callbacks.cpp clock.cpp file.cpp readable.cpp recorded_call.cpp recording.cpp stream.cpp structs.cpp
  USES ocltst_api
  PRIVATE PkgConfig::blobs Threads::Threads)
target_compile_definitions(ocltst_trace_writer PRIVATE XXH_INLINE_ALL)
