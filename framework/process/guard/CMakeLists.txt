add_executable(ocltst-guard guard.c)
target_compile_definitions(ocltst-guard PRIVATE _GNU_SOURCE)
ocltst_place(ocltst-guard ${OCLTST_PRIVATE_DIR})
