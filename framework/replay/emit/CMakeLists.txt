ocltst_add_library(replay/emit
  SOURCES c_source.cpp c_text.cpp c_threads.cpp
    c_extensions.cpp
  USES ocltst_replay_script
  PRIVATE ocltst_base fmt::fmt)
