ocltst_add_module(reduction SOURCES reduction.cpp summer.cpp KERNELS ../../kernels/reduction/sum.cl)
ocltst_place(reduction ${OCLTST_PRIVATE_DIR}/modules)
