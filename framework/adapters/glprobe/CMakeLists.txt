ocltst_add_module(glprobe GL SOURCES glprobe.cpp)
ocltst_place(glprobe ${OCLTST_PRIVATE_DIR})
