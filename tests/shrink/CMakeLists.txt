if(NOT TARGET ocltst-editor)
  message(WARNING "The tests of shrinking are left out, since there is no libclang")
  return()
endif()

ocltst_add_tests(editor SOURCES editor_test.cpp USES ocltst_reduce_editor)

set(simulator /usr/lib/oclgrind/liboclgrind-rt-icd.so)
if(NOT EXISTS ${simulator})
  message(WARNING "The tests of shrinking a launch are left out, since there is no Oclgrind")
  return()
endif()

ocltst_add_tests(shrink SOURCES shrink_test.cpp validity_test.cpp USES ocltst_reduce_draft ocltst_reduce_launch)
target_compile_definitions(shrink_tests PRIVATE OCLTST_SIMULATOR="${simulator}")
# Like ocltst, it finds its parts from one folder below the build's.
set_target_properties(shrink_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
add_dependencies(shrink_tests product kernel_program miscompiler)
