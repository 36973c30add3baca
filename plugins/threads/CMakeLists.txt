ocltst_add_module(threads
  SOURCES commands.cpp devices.cpp events.cpp objects.cpp sub_devices.cpp threads_test.cpp
  KERNELS ../../kernels/threads/threads.cl
  USES ocltst_clc Threads::Threads)
ocltst_place(threads ${OCLTST_PRIVATE_DIR}/modules)
