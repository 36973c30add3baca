file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/errors/*)
ocltst_add_module(errors OUTLASTS_FAILURE
  SOURCES buffers.cpp events.cpp failed_waits.cpp images.cpp kernels.cpp objects.cpp platform.cpp programs.cpp
          svm.cpp table.cpp
  KERNELS ${kernel_files})
ocltst_place(errors ${OCLTST_PRIVATE_DIR}/modules)
