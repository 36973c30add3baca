# The version script, from the table.
set(table "${CMAKE_CURRENT_SOURCE_DIR}/../api/functions.inc")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${table}")
file(READ "${table}" rows)
string(REGEX MATCHALL "cl[A-Za-z0-9]+, \"[0-9.]+\"" exports "${rows}")
list(TRANSFORM exports REPLACE ".*\"(.*)\"" "\\1" OUTPUT_VARIABLE versions)
list(REMOVE_DUPLICATES versions)
set(script "OCLTST { global: ocltst_dispatch_control; local: *; };\n")
foreach(version IN LISTS versions)
  set(names ${exports})
  list(FILTER names INCLUDE REGEX "\"${version}\"")
  list(TRANSFORM names REPLACE ",.*" "")
  string(APPEND script "OPENCL_${version} { global: ${names}; };\n")
endforeach()
set(map "${CMAKE_CURRENT_BINARY_DIR}/exports.map")
file(CONFIGURE OUTPUT "${map}" CONTENT "${script}")

add_library(ocltst_dispatch SHARED build_options.cpp chain.cpp control.cpp event_lender.cpp exports.cpp flight_recorder.cpp
  loader.cpp session.cpp single_driver.cpp wrapper_files.cpp)
target_link_libraries(ocltst_dispatch PRIVATE ocltst_base ocltst_host Threads::Threads ${CMAKE_DL_LIBS})
# -Bsymbolic: the address of an export must be ours, whatever else the process has loaded.
target_link_options(ocltst_dispatch PRIVATE "LINKER:--version-script=${map},-Bsymbolic,-z,nodelete")
set_target_properties(ocltst_dispatch PROPERTIES OUTPUT_NAME OpenCL SOVERSION 1 LINK_DEPENDS "${map}")
ocltst_place(ocltst_dispatch ${OCLTST_PRIVATE_DIR}/dispatch)
