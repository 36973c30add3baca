ocltst_add_library(reduce
  SOURCES failure.cpp reduce.cpp
  USES ocltst_replay_judge
  PRIVATE ocltst_base ocltst_campaigns fmt::fmt)
