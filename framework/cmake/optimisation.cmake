# Most of ocltst waits for a driver, and -O1 compiles it in little more than half the time of -O3. These folders
# have the code that a call, a result or a byte of data passes through, and keep the build type's level.
set(_ocltst_hot_folders
  framework/base framework/protocol framework/replay/load framework/replay/play framework/results framework/sdk
  framework/trace framework/worker plugins/accuracy plugins/common plugins/half
  wrappers/api wrappers/capture wrappers/common wrappers/dispatch wrappers/memcheck wrappers/trace)

# Lowers the level of a Release build for the other targets beneath FOLDER.
function(ocltst_optimise_lightly folder)
  file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${folder}")
  if(name IN_LIST _ocltst_hot_folders)
    return()
  endif()
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
  endforeach()
  get_directory_property(folders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(beneath IN LISTS folders)
    ocltst_optimise_lightly("${beneath}")
  endforeach()
endfunction()
