# The table's form and its conditions, in which the modules of extensions state their errors too.
ocltst_add_library(errors SOURCES objects.cpp table.cpp USES ocltst_hostapi ocltst_sdk PRIVATE ocltst_api)

file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/errors/*)
ocltst_add_module(errors OUTLASTS_FAILURE
  SOURCES buffers.cpp events.cpp failed_waits.cpp images.cpp kernels.cpp platform.cpp programs.cpp svm.cpp
  KERNELS ${kernel_files}
  USES ocltst_errors)
ocltst_place(errors ${OCLTST_PRIVATE_DIR}/modules)
