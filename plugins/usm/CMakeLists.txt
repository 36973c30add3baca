file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/usm/*)
ocltst_add_module(usm OUTLASTS_FAILURE
  SOURCES allocations.cpp api.cpp commands.cpp device_addresses.cpp errors.cpp kernels.cpp usm_test.cpp
  KERNELS ${kernel_files}
  USES ocltst_errors ocltst_hostapi)
ocltst_place(usm ${OCLTST_PRIVATE_DIR}/modules)
