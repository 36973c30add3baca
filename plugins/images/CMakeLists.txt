ocltst_add_module(images
  SOURCES fill.cpp formats.cpp image_kernels.cpp image_test.cpp kernel_access.cpp limits.cpp map.cpp pixels.cpp
          queries.cpp samplers.cpp sampling.cpp transfers.cpp views.cpp
  KERNELS ../../kernels/images/access.cl ../../kernels/images/declared_sampler.cl ../../kernels/images/image.h
          ../../kernels/images/read_write.cl)
ocltst_place(images ${OCLTST_PRIVATE_DIR}/modules)
