find_package(PkgConfig REQUIRED)
pkg_check_modules(blobs REQUIRED IMPORTED_TARGET libxxhash libzstd)

ocltst_add_library(trace_reader
  SOURCES decoder.cpp input_file.cpp objects.cpp reader.cpp spelling.cpp structs.cpp text_printer.cpp values.cpp
  USES ocltst_api
  PRIVATE fmt::fmt PkgConfig::blobs)
