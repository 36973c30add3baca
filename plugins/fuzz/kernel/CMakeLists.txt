ocltst_add_library(fuzz_kernel
  SOURCES
    build_expressions.cpp build_meetings.cpp build_places.cpp build_program.cpp build_statements.cpp edits.cpp
    expressions.cpp features.cpp forms.cpp kernel_case.cpp kernel_generator.cpp launch.cpp machine.cpp meetings.cpp places.cpp
    printer.cpp retype.cpp statements.cpp test_file.cpp tidy.cpp tree.cpp
  USES ocltst_generator ocltst_clc
  PRIVATE fmt::fmt)
