set(kernel_folder ${PROJECT_SOURCE_DIR}/kernels/controlflow)
file(GLOB kernel_files CONFIGURE_DEPENDS ${kernel_folder}/*)
ocltst_add_module(controlflow
  SOURCES flows.cpp host_group.cpp host_kernels.cpp live_values.cpp private_arrays.cpp
  KERNELS ${kernel_files}
  USES ocltst_clc)
# The kernels are also compiled as C++, under macros that must not reach the other files of a unity build.
target_include_directories(controlflow PRIVATE ${kernel_folder})
set_source_files_properties(host_kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
ocltst_place(controlflow ${OCLTST_PRIVATE_DIR}/modules)
