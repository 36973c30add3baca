file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/glinterop/*)
ocltst_add_module(glinterop GL OUTLASTS_FAILURE
  SOURCES buffers.cpp depth.cpp errors.cpp es.cpp fences.cpp gl_contexts.cpp image_commands.cpp images.cpp
          interop_test.cpp kernel_only.cpp multisample.cpp multisample_texture.cpp queries.cpp queues.cpp
  KERNELS ${kernel_files}
  USES ocltst_hostapi)
ocltst_place(glinterop ${OCLTST_PRIVATE_DIR}/modules)
