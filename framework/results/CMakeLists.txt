ocltst_add_library(results
  SOURCES console.cpp journal.cpp journal_reader.cpp progress_bar.cpp record_json.cpp run_folder.cpp
          service_messages.cpp
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
