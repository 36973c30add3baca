include_guard(GLOBAL)

# Builds the wrapper libNAME.so. Within ocltst it goes where --wrap NAME finds it, unless NO_INSTALL is given.
#   ocltst_add_wrapper(NAME [NO_INSTALL] SOURCES file... [USES library...])
function(ocltst_add_wrapper name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NO_INSTALL" "" "SOURCES;USES")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "Usage: ocltst_add_wrapper(${name} SOURCES file... [USES library...])")
  endif()
  set(exports "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/wrapper.map")

  add_library(${name} MODULE ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ocltst_wrapper_base ${arg_USES})
  # nodelete: threads that end, and drivers that call back, may outlive a loader that closes its layers.
  # -Bsymbolic: one export calls another, which every layer has.
  target_link_options(${name} PRIVATE
    "LINKER:--undefined=clInitLayer,--version-script=${exports},-z,nodelete,-Bsymbolic")
  if(DEFINED OCLTST_PRIVATE_DIR AND NOT arg_NO_INSTALL)
    ocltst_place(${name} ${OCLTST_PRIVATE_DIR}/wrappers)
  endif()
endfunction()
