ocltst_add_tests(glshare SOURCES sharing_test.cpp USES ocltst_sdk_gl)
add_dependencies(glshare_tests glshare)
# The SDK expects a list of kernels, even an empty one.
_ocltst_embed(glshare_tests FALSE)
