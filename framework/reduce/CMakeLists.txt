ocltst_add_library(reduce
  SOURCES failure.cpp reduce.cpp search.cpp reduce_calls.cpp wrong_command.cpp
    passes/fewer_calls.cpp passes/fewer_threads.cpp passes/needed_calls.cpp passes/plain_inputs.cpp
  USES ocltst_replay_judge
  PRIVATE ocltst_base ocltst_campaigns ocltst_reduce_launch fmt::fmt)

ocltst_add_subfolders(.)
