find_package(PkgConfig REQUIRED)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET GLOBAL re2)

ocltst_add_library(runner
  SOURCES
    devices.cpp gl_plan.cpp guarded_process.cpp installed_drivers.cpp installation.cpp interruption.cpp
    list_file.cpp matcher.cpp modules.cpp pattern.cpp plan.cpp post_mortem.cpp rerun.cpp result_builder.cpp run.cpp scheduler.cpp
    captured_process.cpp environment.cpp foreground.cpp program.cpp program_session.cpp sanitizers.cpp
    stack_taker.cpp
    device_health.cpp device_run.cpp expectations.cpp regex_list.cpp resume.cpp retries.cpp rounds.cpp run_log.cpp shards.cpp
    selection.cpp supervisor.cpp work_queue.cpp worker.cpp
  USES ocltst_api ocltst_protocol ocltst_results
  PRIVATE fmt::fmt Boost::headers PkgConfig::RE2 Threads::Threads)
target_compile_definitions(ocltst_runner PRIVATE
  OCLTST_VERSION="${PROJECT_VERSION}" OCLTST_PRIVATE_DIR="${OCLTST_PRIVATE_DIR}")
