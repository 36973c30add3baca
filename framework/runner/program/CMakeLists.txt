ocltst_add_library(runner/program
  SOURCES foreground.cpp program.cpp program_session.cpp
  USES ocltst_runner_run
  PRIVATE ocltst_base fmt::fmt)
