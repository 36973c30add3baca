ocltst_add_library(runner
  SOURCES
    devices.cpp gl_plan.cpp guarded_process.cpp installed_drivers.cpp installation.cpp interruption.cpp
    list_file.cpp matcher.cpp modules.cpp pattern.cpp plan.cpp post_mortem.cpp rerun.cpp result_builder.cpp run.cpp scheduler.cpp
    captured_process.cpp environment.cpp foreground.cpp program.cpp program_session.cpp sanitizers.cpp
    stack_taker.cpp
    selection.cpp supervisor.cpp work_queue.cpp worker.cpp
  USES ocltst_api ocltst_protocol ocltst_results
  PRIVATE fmt::fmt Boost::headers)
target_compile_definitions(ocltst_runner PRIVATE
  OCLTST_VERSION="${PROJECT_VERSION}" OCLTST_PRIVATE_DIR="${OCLTST_PRIVATE_DIR}")
