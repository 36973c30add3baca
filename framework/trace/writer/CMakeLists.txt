ocltst_add_library(trace/writer
  SOURCES callbacks.cpp clock.cpp file.cpp readable.cpp recorded_call.cpp recording.cpp stream.cpp structs.cpp
  USES ocltst_trace_format
  PRIVATE PkgConfig::blobs Threads::Threads)
# xxHash's default way to read memory breaks the aliasing rules, and inlined by GCC 14 gives wrong hashes.
target_compile_definitions(ocltst_trace_writer PRIVATE XXH_INLINE_ALL XXH_FORCE_MEMORY_ACCESS=0)
