ocltst_add_library(reduce/launch
  SOURCES build_options.cpp checks.cpp device_macros.cpp editor.cpp launch_failure.cpp launch_search.cpp memories.cpp
    oclgrind.cpp odds.cpp reduce_launch.cpp reproducer.cpp source.cpp tools.cpp
    passes/fewer_items.cpp passes/fewer_options.cpp passes/plainer_values.cpp passes/smaller_memories.cpp
    passes/smaller_source.cpp
  USES ocltst_replay_judge
  PRIVATE ocltst_base ocltst_campaigns ocltst_fuzz ocltst_kernel_source ocltst_reduce_draft PkgConfig::RE2 fmt::fmt)
target_compile_definitions(ocltst_reduce_launch PRIVATE OCLTST_LLVM_DIR="${OCLTST_LLVM_DIR}")
