set(kernels generic.cl generic.clcpp pointers.clcpp probe.clcpp spaces.cl spaces.clcpp)
list(TRANSFORM kernels PREPEND ../../kernels/addressspace/)
ocltst_add_module(addressspace SOURCES addressspace.cpp KERNELS ${kernels})
ocltst_place(addressspace ${OCLTST_PRIVATE_DIR}/modules)
