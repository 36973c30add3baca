# What keeps the build short.

# Most of ocltst waits for a driver, and -O1 compiles it in little more than half the time of -O3. These folders
# have the code that a call, a result or a byte of data passes through, and keep the build type's level.
set(_ocltst_hot_folders
  framework/base framework/protocol framework/replay/load framework/replay/play framework/results framework/sdk
  framework/trace framework/worker plugins/accuracy plugins/common plugins/half
  wrappers/api wrappers/capture wrappers/common wrappers/dispatch wrappers/memcheck wrappers/trace)

set(ocltst_standard_headers
  algorithm array atomic bit charconv chrono cmath cstring deque filesystem fstream functional map memory mutex
  numeric optional ranges set span sstream string thread unordered_map variant vector)
list(TRANSFORM ocltst_standard_headers REPLACE "(.+)" "<\\1>")

# A build with unity off is to show what each file fails to include. Only GCC goes on if the flags do not fit.
if(NOT CMAKE_UNITY_BUILD OR NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()
# RE2 asks for -pthread, which to the compiler is only a macro, and one that the precompiled headers lack.
set_property(TARGET PkgConfig::RE2 PROPERTY INTERFACE_COMPILE_OPTIONS "")

# Makes a target that only precompiles these headers, for REUSE_FROM.
function(ocltst_add_headers name)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/nothing.cpp" CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/nothing.cpp")
  target_precompile_headers(${name} PRIVATE ${ARGN})
endfunction()

# Gives the targets beneath FOLDER their level, and the standard headers as precompiled for it.
function(_ocltst_set_levels folder level)
  file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${folder}")
  if(name IN_LIST _ocltst_hot_folders)
    set(level hot)
  endif()
  get_directory_property(usual_options DIRECTORY "${folder}" COMPILE_OPTIONS)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(options ${target} COMPILE_OPTIONS)
    get_target_property(type ${target} TYPE)
    get_target_property(sources ${target} SOURCES)
    # Precompiled headers fit only the flags that they were made with.
    if(options STREQUAL usual_options AND type MATCHES "^(STATIC|SHARED|MODULE)_" AND NOT sources MATCHES "\\.c(;|$)")
      target_precompile_headers(${target} REUSE_FROM ocltst_${level}_headers)
    endif()
    if(level STREQUAL light)
      set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
    endif()
  endforeach()
  get_directory_property(folders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(beneath IN LISTS folders)
    _ocltst_set_levels("${beneath}" ${level})
  endforeach()
endfunction()

# For the targets of every folder that has been added so far.
function(ocltst_shorten_build)
  ocltst_add_headers(ocltst_hot_headers ${ocltst_standard_headers})
  ocltst_add_headers(ocltst_light_headers ${ocltst_standard_headers})
  target_compile_options(ocltst_light_headers PRIVATE $<$<CONFIG:Release>:-O1>)
  get_directory_property(folders SUBDIRECTORIES)
  foreach(folder IN LISTS folders)
    _ocltst_set_levels("${folder}" light)
  endforeach()
endfunction()
