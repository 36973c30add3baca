ocltst_add_library(campaigns
  SOURCES campaign_log.cpp failure.cpp fault_notes.cpp mutate.cpp mutations.cpp reduce.cpp replay.cpp
    replay_common.cpp replay_rig.cpp slurm.cpp submit.cpp sweep_plan.cpp sweep_program.cpp sweep_subtests.cpp
    test_rig.cpp
  USES ocltst_replay ocltst_runner
  PRIVATE ocltst_abi ocltst_api ocltst_reports fmt::fmt)
