include_guard(GLOBAL)

# Builds the module libNAME.so. KERNELS are embedded, and found by their file names. GL adds the GL fixture.
# AMD takes sources that were written for AMD's ocltst. With OUTLASTS_FAILURE a worker goes on after a tidy failure.
#   ocltst_add_module(NAME SOURCES file... [KERNELS file...] [GL | AMD] [OUTLASTS_FAILURE] [USES library...])
function(ocltst_add_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "AMD;GL;OUTLASTS_FAILURE" "" "SOURCES;KERNELS;USES")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "Usage: ocltst_add_module(${name} SOURCES file... [KERNELS file...] [GL | AMD] [OUTLASTS_FAILURE] [USES library...])")
  endif()
  set(exports "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map")
  if(arg_GL AND NOT arg_AMD)
    # ocltst's own folders leave such a module out.
    if(NOT TARGET ocltst_sdk_gl AND NOT DEFINED OCLTST_PRIVATE_DIR)
      message(FATAL_ERROR "${name} needs GL, but this ocltst was built with OCLTST_GL=OFF.")
    endif()
    list(APPEND arg_USES ocltst_sdk_gl)
  endif()

  add_library(${name} MODULE ${arg_SOURCES})
  _ocltst_embed(${name} ${arg_OUTLASTS_FAILURE} ${arg_KERNELS})
  if(arg_AMD)
    _ocltst_build_as_amd_does(${name} ${arg_USES})
  else()
    target_link_libraries(${name} PRIVATE ${arg_USES} ocltst_sdk)
  endif()
  target_link_options(${name} PRIVATE
    "LINKER:--undefined=ocltst_module_entry" "LINKER:--version-script=${exports}" "LINKER:--no-undefined")
  set_target_properties(${name} PROPERTIES
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON LINK_DEPENDS "${exports}")
endfunction()

# A module with no GL test ends up needing no GL library. libstdc++ comes first, or the GL part would be linked
# for its copies of std::string's functions, which code from before C++20 leaves undefined.
function(_ocltst_build_as_amd_does target)
  target_link_libraries(${target} PRIVATE ${ARGN} stdc++ $<TARGET_NAME_IF_EXISTS:ocltst_amd_gl> ocltst_amd)
  target_link_options(${target} PRIVATE "LINKER:--as-needed")
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  if(NOT DEFINED CMAKE_CXX_STANDARD)
    set_target_properties(${target} PROPERTIES CXX_STANDARD 14)
  endif()
endfunction()

# The assembler copies the files in, which takes any bytes and no time. For each: its name, a NUL, its size
# in 8 bytes, its bytes, a NUL. An empty name ends the list.
function(_ocltst_embed target outlasts_failure)
  string(TOLOWER ${outlasts_failure} outlasts_failure)
  set(entries "")
  set(names "")
  set(paths "")
  foreach(path IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH path NORMALIZE)
    cmake_path(GET path FILENAME name)
    if(name IN_LIST names)
      message(FATAL_ERROR "${target} has two KERNELS named ${name}, but they are found by file name.")
    endif()
    list(APPEND names "${name}")
    list(APPEND paths "${path}")
    string(REGEX REPLACE "([\"\\\\])" "\\\\\\1" name "${name}")
    string(REGEX REPLACE "([\"\\\\])" "\\\\\\1" path "${path}")
    string(APPEND entries ".asciz \"${name}\"\n.8byte 2f - 1f\n1: .incbin \"${path}\"\n2: .byte 0\n")
  endforeach()

  set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}_embedded.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
__asm__(R"ocltst(
.pushsection .rodata
.globl ocltst_embedded_files
.hidden ocltst_embedded_files
ocltst_embedded_files:
@entries@.byte 0
.popsection
)ocltst");
extern "C" const bool ocltst_outlasts_failure = @outlasts_failure@;
]])
  target_sources(${target} PRIVATE "${source}")
  set_source_files_properties("${source}" PROPERTIES
    OBJECT_DEPENDS "${paths}" SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endfunction()
