#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

#include <ocltst/results/record_json.hpp>

namespace ocltst::results {

// Writes results.jsonl, and keeps any other writer out of the folder. Each record is in the file when the
// call returns; a failure to write throws.
class JournalWriter {
 public:
  enum class Open { new_run, to_resume };

  // For a new run, refuses a folder that already holds one.
  explicit JournalWriter(const std::filesystem::path& run_folder, Open purpose = Open::new_run);

  template <typename Kind>
  void add(const Kind& record) {
    add_line(line_of(record));
  }
  void add_line(std::string line);

  // Drops a cut last line.
  void keep_first(uint64_t bytes);
  // Returns when what has been added would survive a loss of power.
  void sync();

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  [[noreturn]] void throw_write_error();

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, Close> file_;
  int error_ = 0;
};

}  // namespace ocltst::results
