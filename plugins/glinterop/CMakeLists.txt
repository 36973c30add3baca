ocltst_add_module(glinterop GL
  SOURCES buffers.cpp errors.cpp fences.cpp image_commands.cpp images.cpp interop_test.cpp queries.cpp queues.cpp
  KERNELS ../../kernels/glinterop/glinterop.cl)
ocltst_place(glinterop ${OCLTST_PRIVATE_DIR}/modules)
