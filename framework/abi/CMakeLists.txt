ocltst_add_library(abi)
