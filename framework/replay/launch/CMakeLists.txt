ocltst_add_library(replay/launch
  SOURCES launch.cpp launch_in_script.cpp launch_script.cpp test_file.cpp
  USES ocltst_replay_script
  PRIVATE ocltst_base ocltst_replay_emit fmt::fmt nlohmann_json::nlohmann_json)
