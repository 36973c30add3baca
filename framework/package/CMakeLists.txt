# What find_package(ocltst) reads. It finds the build folder as it does an installation.
include(CMakePackageConfigHelpers)
include(discover_tests.cmake)

configure_file(ocltst-config.cmake.in ocltst-config.cmake @ONLY)
write_basic_package_version_file(ocltst-config-version.cmake COMPATIBILITY SameMajorVersion)
ocltst_place_files(${OCLTST_PACKAGE_DIR} discover_tests.cmake list_tests.cmake rebuild_sdk.cmake
  "${CMAKE_CURRENT_BINARY_DIR}/ocltst-config.cmake" "${CMAKE_CURRENT_BINARY_DIR}/ocltst-config-version.cmake")
export(EXPORT ocltst FILE "${PROJECT_BINARY_DIR}/${OCLTST_PACKAGE_DIR}/ocltst-targets.cmake")
install(EXPORT ocltst FILE ocltst-targets.cmake DESTINATION ${OCLTST_PACKAGE_DIR})

foreach(kind module wrapper)
  file(GLOB files CONFIGURE_DEPENDS scaffold/${kind}/*)
  ocltst_place_files(${OCLTST_PRIVATE_DIR}/scaffold/${kind} ${files})
endforeach()

ocltst_place_files(share/bash-completion/completions completion/ocltst)

# The page is made from the program's --help, so the program must run here.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  set(page "${PROJECT_BINARY_DIR}/share/man/man1/ocltst.1")
  add_custom_command(OUTPUT "${page}"
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/man_page.sh" "${page}" ${CMAKE_CROSSCOMPILING_EMULATOR}
      "$<TARGET_FILE:ocltst>"
    DEPENDS ocltst man_page.sh man_page.awk
    VERBATIM)
  add_custom_target(ocltst_man_page ALL DEPENDS "${page}")
  add_dependencies(product ocltst_man_page)
  install(FILES "${page}" DESTINATION share/man/man1)
endif()
install(FILES "${PROJECT_SOURCE_DIR}/README.md" DESTINATION share/doc/ocltst)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION share/doc/ocltst)

if(PROJECT_IS_TOP_LEVEL)
  include(deb.cmake)
endif()
