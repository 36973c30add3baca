ocltst_add_library(fuzz
  SOURCES campaign.cpp case.cpp case_rig.cpp causes.cpp fields.cpp file_check.cpp finding.cpp fuzz_log.cpp reducer.cpp
    search.cpp symptom.cpp triage.cpp worker_pool.cpp
  USES ocltst_runner_run
  PRIVATE ocltst_base ocltst_runner_program PkgConfig::RE2 fmt::fmt)
