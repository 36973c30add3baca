ocltst_add_subfolders(.)

# The entry of the adapter is its own, and the programs make the CL calls, so it needs no SDK.
add_library(programs MODULE catalogue.cpp child.cpp entry.cpp surroundings.cpp trial.cpp)
target_link_libraries(programs PRIVATE ocltst_abi ocltst_base ocltst_process ocltst_programs fmt::fmt)
ocltst_place(programs ${OCLTST_PRIVATE_DIR}/adapters)
add_dependencies(programs onedevice ocltst-watch)
