# Optional. A program of its own, since most drivers bring another LLVM.
if(NOT OCLTST_LIBCLANG)
  message(STATUS "No libclang, so 'ocltst reduce' will not shrink the source of kernels")
  return()
endif()

ocltst_add_library(reduce/editor
  SOURCES answer.cpp effects.cpp guards.cpp listing.cpp outline.cpp parser.cpp tree.cpp
    edits/constants.cpp edits/dead_statements.cpp edits/dead_variables.cpp edits/declarations.cpp
    edits/expressions.cpp edits/functions.cpp edits/punctuation.cpp edits/statements.cpp edits/types.cpp
    edits/unreached.cpp edits/variables.cpp
  USES ocltst_reduce_draft
  PRIVATE fmt::fmt "${OCLTST_LIBCLANG}")
target_include_directories(ocltst_reduce_editor SYSTEM PRIVATE "${OCLTST_LLVM_DIR}/include")

add_executable(ocltst-editor editor_main.cpp)
target_link_libraries(ocltst-editor PRIVATE ocltst_base ocltst_reduce_editor)
set_target_properties(ocltst-editor PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
ocltst_place(ocltst-editor ${OCLTST_PRIVATE_DIR})
