ocltst_add_library(replay/load
  SOURCES limits.cpp loader.cpp operands.cpp queries.cpp sources.cpp stand_ins.cpp thread_order.cpp
  USES ocltst_replay_script
  PRIVATE fmt::fmt)
