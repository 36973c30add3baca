ocltst_add_library(campaigns
  SOURCES campaign_log.cpp fault_notes.cpp mutate.cpp mutations.cpp sweep_plan.cpp sweep_program.cpp
    sweep_subtests.cpp test_rig.cpp
  USES ocltst_runner_run
  PRIVATE ocltst_abi ocltst_base ocltst_common ocltst_runner_program fmt::fmt)
