ocltst_add_library(trace/reader
  SOURCES decoder.cpp input_file.cpp objects.cpp reader.cpp spelling.cpp structs.cpp text_printer.cpp values.cpp
  USES ocltst_trace_format
  PRIVATE PkgConfig::blobs fmt::fmt)
