add_executable(ocltst
  amd_options.cpp command_line.cpp compare_command.cpp devices_command.cpp exec_command.cpp fuzz_command.cpp
  main.cpp
  merge_command.cpp mutate_command.cpp new_command.cpp nightly_options.cpp replay_command.cpp report_command.cpp
  run_command.cpp run_options.cpp submit_command.cpp sweep_command.cpp trace_command.cpp)
target_link_libraries(ocltst PRIVATE
  ocltst_base ocltst_campaigns ocltst_fuzz ocltst_reduce ocltst_reduce_findings ocltst_reports ocltst_runner_program ocltst_slurm ocltst_trace_views
  Boost::program_options fmt::fmt)
add_dependencies(ocltst ocltst-guard ocltst-player ocltst-stacks ocltst-worker)
ocltst_place(ocltst bin)
