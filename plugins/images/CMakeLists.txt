file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/images/*)
ocltst_add_module(images OUTLASTS_FAILURE
  SOURCES fill.cpp formats.cpp image_kernels.cpp image_test.cpp kernel_access.cpp limits.cpp map.cpp pixels.cpp
          queries.cpp samplers.cpp sampling.cpp transfers.cpp views.cpp
  KERNELS ${kernel_files}
  USES ocltst_clc)
ocltst_place(images ${OCLTST_PRIVATE_DIR}/modules)
