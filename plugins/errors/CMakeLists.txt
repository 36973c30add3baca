ocltst_add_module(errors
  SOURCES buffers.cpp events.cpp failed_waits.cpp images.cpp kernels.cpp objects.cpp platform.cpp programs.cpp
          svm.cpp table.cpp
  KERNELS ../../kernels/errors/errors.cl ../../kernels/errors/sample.cl)
ocltst_place(errors ${OCLTST_PRIVATE_DIR}/modules)
