# Each folder is a generator: ocltst_add_library(fuzz_NAME SOURCES ... USES ocltst_generator).
ocltst_add_library(generator USES ocltst_sdk)
ocltst_add_subfolders(.)
