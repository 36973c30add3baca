ocltst_add_module(gltexture GL OUTLASTS_FAILURE SOURCES gltexture.cpp KERNELS ../../kernels/gltexture/copy.cl)
ocltst_place(gltexture ${OCLTST_PRIVATE_DIR}/modules)
