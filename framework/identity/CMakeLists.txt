find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

ocltst_add_library(identity SOURCES device.cpp libraries.cpp USES ocltst_api PRIVATE fmt::fmt PkgConfig::xxhash)
