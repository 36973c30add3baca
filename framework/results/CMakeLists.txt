ocltst_add_library(results
  SOURCES baseline_line.cpp causes.cpp console.cpp diagnosis.cpp journal.cpp journal_reader.cpp log_file.cpp
    output_file.cpp progress_bar.cpp record_json.cpp run_folder.cpp sameness.cpp service_messages.cpp
  PRIVATE ocltst_base ocltst_trace_format nlohmann_json::nlohmann_json fmt::fmt)
