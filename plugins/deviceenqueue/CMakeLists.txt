file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/deviceenqueue/*)
ocltst_add_module(deviceenqueue OUTLASTS_FAILURE
  SOURCES blocks.cpp enqueue_test.cpp errors.cpp launches.cpp ordering.cpp queues.cpp
  KERNELS ${kernel_files}
  USES ocltst_errors ocltst_hostapi)
ocltst_place(deviceenqueue ${OCLTST_PRIVATE_DIR}/modules)
