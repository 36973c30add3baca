# A folder of kernel test files is a module as it is.
set(files "${PROJECT_SOURCE_DIR}/kernels/regressions")
_ocltst_link("${files}" "${PROJECT_BINARY_DIR}/${OCLTST_PRIVATE_DIR}/modules/regressions")
install(DIRECTORY "${files}" DESTINATION ${OCLTST_PRIVATE_DIR}/modules)
