ocltst_add_library(process
  SOURCES captured_process.cpp environment.cpp guarded_process.cpp installation.cpp interruption.cpp post_mortem.cpp
    registered_drivers.cpp sanitizers.cpp session_folder.cpp stack_taker.cpp temporary_folder.cpp worker.cpp
  USES ocltst_protocol ocltst_results
  PRIVATE ocltst_base ocltst_host Threads::Threads fmt::fmt)
target_compile_definitions(ocltst_process PRIVATE
  OCLTST_VERSION="${PROJECT_VERSION}" OCLTST_PRIVATE_DIR="${OCLTST_PRIVATE_DIR}")

ocltst_add_subfolders(.)
