find_package(PkgConfig REQUIRED)
pkg_check_modules(accuracy_libraries REQUIRED IMPORTED_TARGET sleef mpfr>=4.2)

# All that needs no device.
add_library(accuracy_reference STATIC
  reference/exact.cpp reference/functions.cpp reference/inputs.cpp reference/judge.cpp reference/plot.cpp
  reference/tally.cpp reference/vectorised.cpp)
target_include_directories(accuracy_reference PUBLIC .)
target_link_libraries(accuracy_reference PUBLIC fmt::fmt PRIVATE ocltst_clc PkgConfig::accuracy_libraries)
# Lets loops with comparisons vectorise. No value changes.
target_compile_options(accuracy_reference PRIVATE -fno-trapping-math -fno-math-errno)

file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/accuracy/*)
ocltst_add_module(accuracy OUTLASTS_FAILURE SOURCES accuracy.cpp pipeline.cpp KERNELS ${kernel_files}
  USES accuracy_reference ocltst_clc)
ocltst_place(accuracy ${OCLTST_PRIVATE_DIR}/modules)
