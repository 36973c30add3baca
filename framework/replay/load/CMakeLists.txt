ocltst_add_library(replay/load
  SOURCES addresses.cpp limits.cpp loader.cpp operands.cpp outputs.cpp queries.cpp sources.cpp stand_ins.cpp thread_order.cpp
    structs.cpp visible_memory.cpp
  USES ocltst_common ocltst_replay_script
  PRIVATE fmt::fmt)
