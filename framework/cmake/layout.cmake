# The build folder has the layout of an installation, so the runner finds its parts the same way in both.
set(OCLTST_PRIVATE_DIR lib/ocltst)
set(OCLTST_PACKAGE_DIR lib/cmake/ocltst)

# All that is installed, and none of the tests.
add_custom_target(product)

# The one rule of OCLTST_GL=OFF: a target that links the SDK's GL part, directly or not, is neither built nor
# installed. Sets `left_out`.
function(ocltst_leave_out_without_gl target)
  set(left_out FALSE PARENT_SCOPE)
  if(OCLTST_GL)
    return()
  endif()
  get_target_property(libraries ${target} LINK_LIBRARIES)
  foreach(library IN LISTS libraries)
    set(left_out FALSE)
    if(TARGET ${library})
      ocltst_leave_out_without_gl(${library})
    endif()
    if(left_out OR library STREQUAL "ocltst_sdk_gl")
      set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
      set(left_out TRUE PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Builds TARGET into FOLDER, which is relative to the build folder and to the installation alike.
function(ocltst_place target folder)
  ocltst_leave_out_without_gl(${target})
  if(left_out)
    return()
  endif()
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}"
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  install(TARGETS ${target} DESTINATION ${folder})
  add_dependencies(product ${target})
endfunction()

# Copies files as they are into FOLDER, of the build folder and of the installation.
function(ocltst_place_files folder)
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    configure_file("${file}" "${PROJECT_BINARY_DIR}/${folder}/${name}" COPYONLY)
  endforeach()
  install(FILES ${ARGN} DESTINATION ${folder})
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
    target_include_directories(ocltst_${name} PUBLIC "$<BUILD_INTERFACE:${headers}>")
  else()
    add_library(ocltst_${name} INTERFACE)
    target_link_libraries(ocltst_${name} INTERFACE ${arg_USES})
    target_include_directories(ocltst_${name} INTERFACE "$<BUILD_INTERFACE:${headers}>")
  endif()
endfunction()

# Gives libraries of the current folder to users of find_package(ocltst). Their sources are installed beside
# their headers, since the package compiles them again for another standard library.
#   ocltst_publish(library...)
function(ocltst_publish)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include/ocltst")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/include/ocltst/${name}" SYMBOLIC)
  install(DIRECTORY ./ DESTINATION include/ocltst/${name} FILES_MATCHING REGEX "\\.(h|hpp|inc|cpp)$")
  foreach(library IN LISTS ARGN)
    ocltst_leave_out_without_gl(${library})
    if(left_out)
      continue()
    endif()
    install(TARGETS ${library} EXPORT ocltst DESTINATION ${OCLTST_PRIVATE_DIR}/sdk INCLUDES DESTINATION include)
    get_target_property(sources ${library} SOURCES)
    if(sources)
      list(TRANSFORM sources PREPEND "${name}/")
      get_property(definitions TARGET ${library} PROPERTY COMPILE_DEFINITIONS)
      get_property(libraries TARGET ${library} PROPERTY LINK_LIBRARIES)
      set_target_properties(${library} PROPERTIES
        OCLTST_SOURCES "${sources}" OCLTST_DEFINITIONS "${definitions}" OCLTST_LIBRARIES "${libraries}"
        EXPORT_PROPERTIES "OCLTST_SOURCES;OCLTST_DEFINITIONS;OCLTST_LIBRARIES")
      add_dependencies(product ${library})
    endif()
  endforeach()
endfunction()

# Adds each folder of PARENT that has a CMakeLists.txt, so that a new part touches no list.
function(ocltst_add_subfolders parent)
  file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endfunction()
