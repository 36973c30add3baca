# The format makes no CL call and opens no file.
ocltst_add_library(kerneltests SOURCES argument.cpp parse.cpp values.cpp words.cpp
  USES ocltst_abi ocltst_api ocltst_base ocltst_sdk_types fmt::fmt PkgConfig::RE2)

ocltst_add_module(kerneltests SOURCES catalogue.cpp entry.cpp file_test.cpp kernel_case.cpp
  USES ocltst_kerneltests)
ocltst_place(kerneltests ${OCLTST_PRIVATE_DIR}/adapters)
