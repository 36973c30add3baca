# The module half uses both.
add_subdirectory(reference)
add_subdirectory(harness)

file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/accuracy/*)
ocltst_add_module(accuracy OUTLASTS_FAILURE SOURCES accuracy.cpp KERNELS ${kernel_files}
  USES ocltst_accuracy_harness)
ocltst_place(accuracy ${OCLTST_PRIVATE_DIR}/modules)
