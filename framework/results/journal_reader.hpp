#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

#include <ocltst/results/record_json.hpp>

namespace ocltst::results {

// Reads a run folder's journal a record at a time. What a dying machine leaves is passed over: a cut last
// line, and blocks of zeros. Other damage throws a message that names the line.
class JournalReader {
 public:
  static constexpr size_t longest_line = size_t{512} << 20;

  explicit JournalReader(const std::filesystem::path& run_folder);

  const RunHeader& header() const { return header_; }
  std::optional<Record> next();
  // The last record as it is spelled, with the fields that this release does not know.
  const std::string& line() const { return line_; }
  // Of the whole lines read so far.
  uint64_t bytes_read() const { return bytes_read_; }

 private:
  bool read_line();

  std::filesystem::path path_;
  std::ifstream file_;
  std::string line_;
  uint64_t line_number_ = 0;
  uint64_t bytes_read_ = 0;
  RunHeader header_;
};

}  // namespace ocltst::results
