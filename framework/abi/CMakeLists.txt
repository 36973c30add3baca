ocltst_add_library(abi)
ocltst_publish(ocltst_abi HEADERS keys.h module.h)
