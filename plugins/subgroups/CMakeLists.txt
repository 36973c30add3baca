file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/subgroups/*)
ocltst_add_module(subgroups
  SOURCES barriers.cpp call_test.cpp calls.cpp edges.cpp functions.cpp group_test.cpp inputs.cpp queries.cpp rules.cpp
  KERNELS ${kernel_files}
  OUTLASTS_FAILURE
  USES ocltst_clc)
ocltst_place(subgroups ${OCLTST_PRIVATE_DIR}/modules)
