#include <algorithm>
#include <utility>

#include <ocltst/results/log_file.hpp>
#include <ocltst/results/output_file.hpp>

namespace ocltst::results {

LogFile::LogFile(std::string path) : path_(std::move(path)) {}

LogFile::~LogFile() = default;

void LogFile::add(std::string_view text) {
  while (error_.empty() && !text.empty()) {
    const size_t escape = std::min(text.find('\033'), text.size());
    unwritten_ += text.substr(0, escape);
    text.remove_prefix(std::min(text.find('m', escape), text.size() - 1) + 1);
  }
}

void LogFile::flush() try {
  if (unwritten_.empty()) return;
  const std::string text = std::exchange(unwritten_, "");
  using Mode = OutputFile::Mode;
  if (!file_) file_ = std::make_unique<OutputFile>(path_, appends_ ? Mode::append : Mode::replace);
  file_->stream() << text;
  file_->commit();
} catch (const std::runtime_error& failure) {
  error_ = failure.what();
  file_.reset();
}

}  // namespace ocltst::results
