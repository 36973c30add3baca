# The HTML report less a run, as one file. The scripts share one scope, so each comes after those whose constants it
# needs at its start.
set(styles theme frame lists reader)
set(scripts
  elements text run address filter copy pictures story
  results_view causes_view modules_view findings_view run_view reader controls keys main)
list(TRANSFORM styles REPLACE .+ style/\\0.css)
list(TRANSFORM scripts REPLACE .+ script/\\0.js)

set(page "${PROJECT_BINARY_DIR}/${OCLTST_PRIVATE_DIR}/report.html")
add_custom_command(OUTPUT "${page}"
  COMMAND ${CMAKE_COMMAND} "-DSTYLES=${styles}" "-DSCRIPTS=${scripts}" "-DOUTPUT=${page}" -P join.cmake
  DEPENDS join.cmake report.html ${styles} ${scripts}
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
add_custom_target(ocltst_page DEPENDS "${page}")
install(FILES "${page}" DESTINATION ${OCLTST_PRIVATE_DIR})
