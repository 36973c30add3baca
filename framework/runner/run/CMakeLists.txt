ocltst_add_library(runner/run
  SOURCES device_run.cpp plan.cpp resume.cpp retries.cpp rounds.cpp run.cpp run_log.cpp wrapper_doubts.cpp
  USES ocltst_runner_devices ocltst_runner_schedule
  PRIVATE ocltst_base fmt::fmt)
