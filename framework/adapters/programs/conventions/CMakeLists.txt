find_package(pugixml REQUIRED)

# What programs print and write. Nothing here starts one.
ocltst_add_library(programs
  SOURCES convention.cpp cts.cpp cts_list.cpp exit_only.cpp googletest.cpp piglit.cpp program_file.cpp
  USES ocltst_abi
  PRIVATE ocltst_base fmt::fmt pugixml::pugixml)
