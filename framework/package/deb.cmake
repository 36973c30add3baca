set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The ocltst project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "tests and debugs OpenCL drivers")
set(CPACK_PACKAGE_DESCRIPTION "A test runner with its modules, wrappers that trace, check or fail CL calls,
and the SDK for writing more of both.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "pocl-opencl-icd | opencl-icd, g++, cmake, make, libfmt-dev, ocl-icd-opencl-dev, opencl-clhpp-headers")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libegl-dev, libgl-dev, libglx-dev, libopengl-dev, libpng-dev, libx11-dev, oclgrind")
# Only the editor links libclang, and `ocltst reduce` does what it can without it.
if(OCLTST_LIBCLANG AND OCLTST_LLVM_DIR MATCHES "llvm-([0-9]+)")
  set(llvm ${CMAKE_MATCH_1})
  string(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS ", libclang1-${llvm}, clang-${llvm}, clang-format-${llvm}")
  set(CPACK_PROJECT_CONFIG_FILE "${PROJECT_BINARY_DIR}/CPackOptions.cmake")
  file(WRITE "${CPACK_PROJECT_CONFIG_FILE}" "set(SHLIBDEPS_EXECUTABLE dpkg-shlibdeps -xlibclang1-${llvm})\n")
endif()
include(CPack)
