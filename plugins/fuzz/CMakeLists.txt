ocltst_add_library(generator SOURCES seed_test.cpp USES ocltst_sdk PRIVATE ocltst_base)
# Each folder is a generator.
ocltst_add_subfolders(.)

ocltst_add_module(fuzz SOURCES module.cpp pinned.cpp USES ocltst_fuzz_calls ocltst_fuzz_kernel)
ocltst_place(fuzz ${OCLTST_PRIVATE_DIR}/modules)
