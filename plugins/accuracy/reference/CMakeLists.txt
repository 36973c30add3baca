find_package(PkgConfig REQUIRED)
pkg_check_modules(accuracy_libraries REQUIRED IMPORTED_TARGET sleef mpfr>=4.2)

# All that needs no device.
ocltst_add_library(accuracy/reference
  SOURCES exact.cpp functions.cpp inputs.cpp judge.cpp plot.cpp relaxed.cpp tally.cpp vectorised.cpp
  USES fmt::fmt ocltst_clc
  PRIVATE PkgConfig::accuracy_libraries)
# Lets loops with comparisons vectorise. No value changes.
target_compile_options(ocltst_accuracy_reference PRIVATE -fno-trapping-math -fno-math-errno)
