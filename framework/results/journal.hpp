#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

#include <ocltst/results/records.hpp>

namespace ocltst::results {

inline constexpr int journal_version = 1;

// Writes results.jsonl. Each record is in the file when the call returns; a failure to write throws.
class JournalWriter final : public Reporter {
 public:
  // Refuses a folder that already holds a run.
  explicit JournalWriter(const std::filesystem::path& run_folder);

  void start(const RunHeader& header) override;
  void add(const Result& result) override;
  void add(const Problem& problem) override;
  void add(const Trial& trial);
  void finish(const Totals& totals) override;

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  void append(std::string line);
  [[noreturn]] void throw_write_error() const;

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, Close> file_;
};

}  // namespace ocltst::results
