ocltst_add_library(runner/schedule
  SOURCES device_check.cpp device_health.cpp gl_plan.cpp rerun.cpp result_builder.cpp scheduler.cpp spares.cpp
          supervisor.cpp work_queue.cpp
  USES ocltst_process ocltst_runner_selection
  PRIVATE ocltst_abi ocltst_base fmt::fmt)
