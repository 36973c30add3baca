file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/program/*)
ocltst_add_module(program OUTLASTS_FAILURE
  SOURCES binaries.cpp building.cpp headers.cpp il.cpp il_instructions.cpp il_programs.cpp il_test.cpp
          kernel_queries.cpp linking.cpp long_names.cpp opencl_3_1.cpp options.cpp program_test.cpp sources.cpp
          spirv.cpp suggested_size.cpp
  KERNELS ${kernel_files}
  USES ocltst_batch ocltst_base ${CMAKE_DL_LIBS})
ocltst_place(program ${OCLTST_PRIVATE_DIR}/modules)
