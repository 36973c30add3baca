ocltst_add_library(replay/judge
  SOURCES replay.cpp replay_common.cpp replay_rig.cpp
  USES ocltst_replay_emit ocltst_replay_load ocltst_runner_devices
  PRIVATE ocltst_base ocltst_runner_program fmt::fmt)
