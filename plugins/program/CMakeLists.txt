file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/program/*)
ocltst_add_module(program OUTLASTS_FAILURE
  SOURCES binaries.cpp building.cpp headers.cpp il.cpp il_composites.cpp il_control_flow.cpp il_decorations.cpp
          il_instructions.cpp il_memory.cpp il_specialization.cpp il_test.cpp il_work_items.cpp kernel_queries.cpp
          linking.cpp long_names.cpp opencl_3_1.cpp options.cpp program_test.cpp snippet_test.cpp sources.cpp
          spirv.cpp suggested_size.cpp
  KERNELS ${kernel_files}
  USES ocltst_batch ocltst_base ocltst_hostapi ${CMAKE_DL_LIBS})
ocltst_place(program ${OCLTST_PRIVATE_DIR}/modules)
