find_package(PNG REQUIRED)
add_executable(ocltst-player build_fit.cpp crash_site.cpp device_facts.cpp extension_fit.cpp fit.cpp new_memory.cpp
  output_judge.cpp pictures.cpp player.cpp player_main.cpp thread_runner.cpp)
target_link_libraries(ocltst-player PRIVATE
  ocltst_base ocltst_common_extents ocltst_identity ocltst_protocol ocltst_replay_launch ocltst_replay_load
  fmt::fmt OpenCL::OpenCL PNG::PNG Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(ocltst-player ocltst_dispatch)
ocltst_place(ocltst-player ${OCLTST_PRIVATE_DIR})
