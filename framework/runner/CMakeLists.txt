find_package(PkgConfig REQUIRED)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET GLOBAL re2)

ocltst_add_library(runner
  SOURCES
    captured_process.cpp device_health.cpp device_run.cpp devices.cpp environment.cpp expectations.cpp foreground.cpp
    gl_plan.cpp guarded_process.cpp installation.cpp installed_drivers.cpp interruption.cpp list_file.cpp matcher.cpp
    module_builds.cpp modules.cpp pattern.cpp plan.cpp
    post_mortem.cpp program.cpp program_session.cpp regex_list.cpp rerun.cpp
    result_builder.cpp resume.cpp retries.cpp rounds.cpp run.cpp run_log.cpp sanitizers.cpp scheduler.cpp
    selection.cpp shards.cpp shell_command.cpp stack_taker.cpp supervisor.cpp temporary_folder.cpp work_queue.cpp
    worker.cpp wrapper_doubts.cpp
  USES ocltst_api ocltst_protocol ocltst_results
  PRIVATE ocltst_identity fmt::fmt PkgConfig::RE2 Threads::Threads)
target_compile_definitions(ocltst_runner PRIVATE
  OCLTST_VERSION="${PROJECT_VERSION}" OCLTST_PRIVATE_DIR="${OCLTST_PRIVATE_DIR}")
