file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/half/* ../../kernels/accuracy/*)
ocltst_add_module(half OUTLASTS_FAILURE
  SOURCES conversions.cpp half_test.cpp math.cpp narrowing.cpp operations.cpp storage.cpp values.cpp
  KERNELS ${kernel_files}
  USES ocltst_accuracy_harness ocltst_clc)
ocltst_place(half ${OCLTST_PRIVATE_DIR}/modules)
