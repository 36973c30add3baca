ocltst_add_library(replay
  SOURCES analysis.cpp arrangement.cpp blind_spots.cpp c_source.cpp c_text.cpp command_order.cpp contents.cpp
    demand.cpp floats.cpp kernels.cpp limits.cpp loader.cpp operands.cpp queries.cpp script.cpp selection.cpp
    sources.cpp stand_ins.cpp thread_order.cpp
  USES ocltst_kernel_source ocltst_trace_reader
  PRIVATE fmt::fmt)

add_executable(ocltst-player build_fit.cpp comparison.cpp crash_site.cpp fit.cpp player.cpp player_main.cpp)
target_link_libraries(ocltst-player PRIVATE
  ocltst_identity ocltst_protocol ocltst_replay fmt::fmt OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(ocltst-player ocltst_dispatch)
ocltst_place(ocltst-player ${OCLTST_PRIVATE_DIR})
