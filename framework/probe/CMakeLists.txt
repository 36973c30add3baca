# This folder is added before the SDK's.
include(../sdk/add_module.cmake)

ocltst_add_module(glprobe GL SOURCES glprobe.cpp)
ocltst_place(glprobe ${OCLTST_PRIVATE_DIR})
