# Optional. A program of its own, since most drivers bring another LLVM.
file(GLOB llvm_folders /usr/lib/llvm-* /usr/lib64/llvm*)
list(SORT llvm_folders COMPARE NATURAL ORDER DESCENDING)
find_path(OCLTST_LLVM_DIR include/clang-c/Index.h HINTS ${llvm_folders} DOC "The prefix of libclang")
if(OCLTST_LLVM_DIR)
  find_library(OCLTST_LIBCLANG clang HINTS "${OCLTST_LLVM_DIR}/lib" "${OCLTST_LLVM_DIR}/lib64")
endif()
if(NOT OCLTST_LIBCLANG)
  message(STATUS "No libclang, so 'ocltst reduce' will not shrink the source of kernels")
  return()
endif()

add_executable(ocltst-editor editor_main.cpp effects.cpp listing.cpp outline.cpp parser.cpp tree.cpp
  edits/constants.cpp edits/dead_statements.cpp edits/dead_variables.cpp edits/declarations.cpp
  edits/expressions.cpp edits/functions.cpp edits/punctuation.cpp edits/statements.cpp edits/unreached.cpp
  edits/variables.cpp)
target_include_directories(ocltst-editor SYSTEM PRIVATE "${OCLTST_LLVM_DIR}/include")
target_link_libraries(ocltst-editor PRIVATE ocltst_base ocltst_reduce_draft fmt::fmt "${OCLTST_LIBCLANG}")
set_target_properties(ocltst-editor PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
ocltst_place(ocltst-editor ${OCLTST_PRIVATE_DIR})
