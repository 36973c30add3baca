find_package(PNG REQUIRED)
add_executable(ocltst-player build_fit.cpp crash_site.cpp fit.cpp player.cpp player_main.cpp thread_runner.cpp)
target_sources(ocltst-player PRIVATE device_facts.cpp extension_fit.cpp output_judge.cpp pictures.cpp)
target_link_libraries(ocltst-player PRIVATE
  ocltst_base ocltst_common_extents PNG::PNG ocltst_identity ocltst_protocol ocltst_replay_launch ocltst_replay_load fmt::fmt OpenCL::OpenCL Threads::Threads
  ${CMAKE_DL_LIBS})
add_dependencies(ocltst-player ocltst_dispatch)
ocltst_place(ocltst-player ${OCLTST_PRIVATE_DIR})
