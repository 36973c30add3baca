ocltst_add_library(results
  SOURCES console.cpp journal.cpp progress_bar.cpp run_folder.cpp
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
