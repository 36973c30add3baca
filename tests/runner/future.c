// A module from a later release.
#include <ocltst/abi/module.h>

__attribute__((visibility("default"))) const ocltst_module ocltst_module_entry = {
    .size = sizeof(ocltst_module), .version = OCLTST_MODULE_VERSION + 1};
