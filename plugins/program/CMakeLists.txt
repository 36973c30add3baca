file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/program/*)
ocltst_add_module(program OUTLASTS_FAILURE
  SOURCES binaries.cpp building.cpp headers.cpp il.cpp kernel_queries.cpp linking.cpp options.cpp
          program_test.cpp sources.cpp spirv.cpp
  KERNELS ${kernel_files})
ocltst_place(program ${OCLTST_PRIVATE_DIR}/modules)
