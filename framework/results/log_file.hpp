#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace ocltst::results {

class OutputFile;

// The file of a run's -o. An earlier log stays until this one's first lines are on the disk. From then on it
// grows in place, so that it can be followed and outlives a killed runner.
class LogFile {
 public:
  explicit LogFile(std::string path);
  ~LogFile();

  void keep_earlier_text() { appends_ = true; }
  // Without the console's colours.
  void add(std::string_view text);
  // A failure does not stop the run; see `error`.
  void flush();
  // Empty if all was written.
  const std::string& error() const { return error_; }

 private:
  std::string path_;
  bool appends_ = false;
  std::string unwritten_;
  std::unique_ptr<OutputFile> file_;
  std::string error_;
};

}  // namespace ocltst::results
