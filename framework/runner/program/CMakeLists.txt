ocltst_add_library(runner/program
  SOURCES c_compiler.cpp foreground.cpp program.cpp program_session.cpp standing_program.cpp
  USES ocltst_runner_run
  PRIVATE ocltst_base fmt::fmt)
