find_package(PNG REQUIRED)

ocltst_add_wrapper(bad_sharing NO_INSTALL SOURCES bad_sharing.cpp)
ocltst_place_for_tests(bad_sharing)

ocltst_add_tests(gltexture SOURCES gltexture_test.cpp texels_test.cpp USES ocltst_sdk_gl PNG::PNG)
# The SDK expects a list of kernels, even an empty one.
_ocltst_embed(gltexture_tests FALSE)
