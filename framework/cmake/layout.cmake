# The build folder has the layout of an installation, so the runner finds its parts the same way in both.
set(OCLTST_PRIVATE_DIR lib/ocltst)

# All that is installed, and none of the tests.
add_custom_target(product)

# Builds TARGET into FOLDER, which is relative to the build folder and to the installation alike.
function(ocltst_place target folder)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}"
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  install(TARGETS ${target} DESTINATION ${folder})
  add_dependencies(product ${target})
endfunction()

# Makes the current folder the library ocltst_NAME. Its headers are <ocltst/NAME/...>, and only a target
# that links it can include them.
#   ocltst_add_library(NAME [SOURCES file...] [USES public...] [PRIVATE private...])
function(ocltst_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;PRIVATE")
  set(headers "${PROJECT_BINARY_DIR}/include/${name}")
  file(MAKE_DIRECTORY "${headers}/ocltst")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${headers}/ocltst/${name}" SYMBOLIC)
  if(arg_SOURCES)
    add_library(ocltst_${name} STATIC ${arg_SOURCES})
    target_link_libraries(ocltst_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
    target_include_directories(ocltst_${name} PUBLIC "${headers}")
  else()
    add_library(ocltst_${name} INTERFACE)
    target_link_libraries(ocltst_${name} INTERFACE ${arg_USES})
    target_include_directories(ocltst_${name} INTERFACE "${headers}")
  endif()
endfunction()

# Adds each folder of PARENT that has a CMakeLists.txt, so that a new part touches no list.
function(ocltst_add_subfolders parent)
  file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endfunction()
