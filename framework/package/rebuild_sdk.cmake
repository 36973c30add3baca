# Compiles the package's libraries with this project's compiler and flags, and points their imported targets at
# the result. Only those that something links are built.
function(_ocltst_rebuild_sdk source_folder)
  set(folder "${CMAKE_BINARY_DIR}/ocltst-sdk")
  # A ready libfmt would have another standard library's strings in its interface.
  target_compile_definitions(ocltst_sdk INTERFACE FMT_HEADER_ONLY=1)

  get_directory_property(libraries IMPORTED_TARGETS)
  foreach(library IN LISTS libraries)
    get_target_property(sources ${library} OCLTST_SOURCES)
    if(NOT sources)
      continue()
    endif()
    # Each folder that finds the package has imported targets of its own.
    if(NOT TARGET ${library}_rebuilt)
      list(TRANSFORM sources PREPEND "${source_folder}/ocltst/")
      add_library(${library}_rebuilt STATIC EXCLUDE_FROM_ALL ${sources})
      get_property(definitions TARGET ${library} PROPERTY OCLTST_DEFINITIONS)
      get_property(used TARGET ${library} PROPERTY OCLTST_LIBRARIES)
      target_compile_definitions(${library}_rebuilt PRIVATE ${definitions} FMT_HEADER_ONLY=1)
      target_compile_features(${library}_rebuilt PRIVATE cxx_std_20)
      target_include_directories(${library}_rebuilt PRIVATE
        "${source_folder}" "$<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>")
      target_link_libraries(${library}_rebuilt PRIVATE ${used})
      # The expression keeps a generator from adding a folder for the configuration.
      set_target_properties(${library}_rebuilt PROPERTIES
        ARCHIVE_OUTPUT_DIRECTORY "$<1:${folder}>" POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
        UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    endif()
    get_target_property(configurations ${library} IMPORTED_CONFIGURATIONS)
    foreach(configuration IN LISTS configurations)
      set_property(TARGET ${library} PROPERTY IMPORTED_LOCATION_${configuration} "${folder}/lib${library}_rebuilt.a")
    endforeach()
    add_dependencies(${library} ${library}_rebuilt)
  endforeach()
endfunction()
