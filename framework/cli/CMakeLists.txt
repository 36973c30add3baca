add_executable(ocltst amd_options.cpp command_line.cpp devices_command.cpp exec_command.cpp main.cpp nightly_options.cpp run_command.cpp run_options.cpp)
target_link_libraries(ocltst PRIVATE ocltst_api ocltst_runner Boost::program_options fmt::fmt)
add_dependencies(ocltst ocltst-guard ocltst-stacks ocltst-worker)
ocltst_place(ocltst bin)

target_sources(ocltst PRIVATE mutate_command.cpp new_command.cpp sweep_command.cpp)
target_link_libraries(ocltst PRIVATE ocltst_campaigns)

target_sources(ocltst PRIVATE trace_command.cpp)
target_link_libraries(ocltst PRIVATE ocltst_trace_views)

target_sources(ocltst PRIVATE compare_command.cpp merge_command.cpp report_command.cpp submit_command.cpp)
target_link_libraries(ocltst PRIVATE ocltst_reports)

target_sources(ocltst PRIVATE replay_command.cpp)
add_dependencies(ocltst ocltst-player)
