file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/addressspace/*)
ocltst_add_module(addressspace OUTLASTS_FAILURE SOURCES addressspace.cpp KERNELS ${kernel_files})
ocltst_place(addressspace ${OCLTST_PRIVATE_DIR}/modules)
