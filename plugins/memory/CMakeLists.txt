file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/memory/*)
ocltst_add_module(memory OUTLASTS_FAILURE
  SOURCES creation.cpp destructors.cpp large.cpp map.cpp memory_test.cpp migration.cpp rectangles.cpp
          sub_buffers.cpp svm.cpp svm_test.cpp transfers.cpp wait_lists.cpp
  KERNELS ${kernel_files}
  USES ocltst_clc)
ocltst_place(memory ${OCLTST_PRIVATE_DIR}/modules)
