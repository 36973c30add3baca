file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/atomics/*)
ocltst_add_module(atomics
  SOURCES atomic_test.cpp interleavings.cpp litmus.cpp operation_tests.cpp operations.cpp statics.cpp
  KERNELS ${kernel_files}
  OUTLASTS_FAILURE
  USES ocltst_clc)
ocltst_place(atomics ${OCLTST_PRIVATE_DIR}/modules)
