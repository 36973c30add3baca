ocltst_add_library(results
  SOURCES baseline_line.cpp cause_list.cpp causes.cpp console.cpp death_site.cpp diagnosis.cpp
    failure_message.cpp journal.cpp journal_reader.cpp last_words.cpp log_file.cpp output_file.cpp progress_bar.cpp
    record_json.cpp run_folder.cpp sameness.cpp service_messages.cpp shell_command.cpp
  PRIVATE ocltst_abi ocltst_base ocltst_host ocltst_trace_format nlohmann_json::nlohmann_json PkgConfig::RE2 fmt::fmt)
