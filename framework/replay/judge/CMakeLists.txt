ocltst_add_library(replay/judge
  SOURCES blame.cpp emit_capture.cpp mistakes.cpp recording.cpp replay.cpp replay_common.cpp replay_rig.cpp
    player_exchange.cpp standing_players.cpp wrong_commands.cpp
  USES ocltst_replay_emit ocltst_replay_launch ocltst_replay_load ocltst_runner_devices ocltst_runner_program
  PRIVATE ocltst_base fmt::fmt)
