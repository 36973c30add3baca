ocltst_add_library(reduce/findings
  SOURCES bench.cpp cause_work.cpp check.cpp check_text.cpp failed_run.cpp findings_table.cpp gl_text.cpp
    printed_failure.cpp recorded_failure.cpp reduce_run.cpp selections.cpp showing.cpp shrinker.cpp wrong_value.cpp
  USES ocltst_replay_judge ocltst_runner_run
  PRIVATE ocltst_abi ocltst_base ocltst_fuzz ocltst_reduce ocltst_reports Threads::Threads fmt::fmt)
