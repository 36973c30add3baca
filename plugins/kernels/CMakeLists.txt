file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/kernels/*)
ocltst_add_module(kernels OUTLASTS_FAILURE
  SOURCES arguments.cpp atomics.cpp barriers.cpp conversions.cpp halves.cpp integers.cpp kernel_test.cpp
          printf.cpp vector_data.cpp work_items.cpp
  KERNELS ${kernel_files}
  USES ocltst_clc)
ocltst_place(kernels ${OCLTST_PRIVATE_DIR}/modules)
