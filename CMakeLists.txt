cmake_minimum_required(VERSION 3.22)
project(ocltst VERSION 0.1.0 LANGUAGES C CXX)

option(OCLTST_GL "Build the modules and wrappers that need GL" ON)
option(OCLTST_TESTS "Build the project's own tests and benchmarks" OFF)
option(OCLTST_WERROR "Treat warnings as errors" OFF)
# Most of the time to compile or lint a file goes into library headers, so read them once a target.
# Not an option(), whose cache entry would reach a project that fetches this one.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${OCLTST_WERROR}>:-Werror>)

# Static, so that a build runs on a machine that has no Boost.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options filesystem)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET GLOBAL re2)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
pkg_check_modules(blobs REQUIRED IMPORTED_TARGET GLOBAL libxxhash libzstd)

include(framework/cmake/layout.cmake)
include(framework/sdk/add_module.cmake)
include(wrappers/api/add_wrapper.cmake)

# Optional, for the editor of `ocltst reduce`.
file(GLOB llvm_folders /usr/lib/llvm-* /usr/lib64/llvm*)
list(SORT llvm_folders COMPARE NATURAL ORDER DESCENDING)
find_path(OCLTST_LLVM_DIR include/clang-c/Index.h HINTS ${llvm_folders} DOC "The prefix of libclang")
if(OCLTST_LLVM_DIR)
  find_library(OCLTST_LIBCLANG clang HINTS "${OCLTST_LLVM_DIR}/lib" "${OCLTST_LLVM_DIR}/lib64")
endif()

add_subdirectory(wrappers)
add_subdirectory(framework)
ocltst_add_subfolders(plugins)

if(OCLTST_TESTS)
  if(NOT OCLTST_GL)
    message(FATAL_ERROR "OCLTST_TESTS needs OCLTST_GL.")
  endif()
  enable_testing()
  add_subdirectory(tests)
endif()

if(OCLTST_REVERSE_SOURCES)
  ocltst_reverse_sources("${PROJECT_SOURCE_DIR}")
endif()
