find_library(DW_LIBRARY dw REQUIRED)

# A program of its own, since it reads a broken process and may wait for ever for one that is stuck in the kernel.
add_executable(ocltst-stacks stacks.cpp)
target_link_libraries(ocltst-stacks PRIVATE ${DW_LIBRARY} Boost::headers fmt::fmt)
ocltst_place(ocltst-stacks ${OCLTST_PRIVATE_DIR})
