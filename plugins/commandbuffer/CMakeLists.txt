file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/commandbuffer/*)
ocltst_add_module(commandbuffer OUTLASTS_FAILURE
  SOURCES api.cpp command_buffer_test.cpp commands.cpp echo.cpp enqueuing.cpp errors.cpp kernels.cpp
          lifetimes.cpp ordering.cpp queries.cpp queues.cpp transfers.cpp updates.cpp
  KERNELS ${kernel_files}
  USES ocltst_errors ocltst_hostapi)
ocltst_place(commandbuffer ${OCLTST_PRIVATE_DIR}/modules)
