file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/builtins/*)
ocltst_add_module(builtins OUTLASTS_FAILURE
  SOURCES bits.cpp common.cpp contraction.cpp function_test.cpp geometric.cpp layout.cpp relational.cpp
          shuffle.cpp swizzle.cpp
  KERNELS ${kernel_files}
  USES ocltst_batch)
ocltst_place(builtins ${OCLTST_PRIVATE_DIR}/modules)
