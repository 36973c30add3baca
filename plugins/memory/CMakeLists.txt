ocltst_add_module(memory
  SOURCES creation.cpp destructors.cpp large.cpp map.cpp memory_test.cpp migration.cpp rectangles.cpp
          sub_buffers.cpp svm.cpp svm_test.cpp transfers.cpp wait_lists.cpp
  KERNELS ../../kernels/memory/bytes.cl ../../kernels/memory/svm_atomics.cl ../../kernels/memory/svm_list.cl)
ocltst_place(memory ${OCLTST_PRIVATE_DIR}/modules)
