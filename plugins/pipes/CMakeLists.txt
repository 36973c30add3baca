file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/pipes/*)
ocltst_add_module(pipes OUTLASTS_FAILURE
  SOURCES errors.cpp host.cpp limits.cpp order.cpp packets.cpp pipe_test.cpp
  KERNELS ${kernel_files}
  USES ocltst_clc ocltst_errors ocltst_hostapi)
ocltst_place(pipes ${OCLTST_PRIVATE_DIR}/modules)
