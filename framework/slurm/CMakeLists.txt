ocltst_add_library(slurm
  SOURCES slurm.cpp submit.cpp
  USES ocltst_runner_run
  PRIVATE ocltst_base ocltst_reports fmt::fmt)
