// Failures throw std::runtime_error for the user.
#pragma once

#include <array>
#include <filesystem>
#include <ostream>
#include <string_view>

namespace ocltst::results {

// A file that the user named. It is written aside and renamed, so the old one stays whole until `commit`, and
// keeps its mode and the links that lead to it. A journal, a capture or a trace is refused. A pipe, a device
// and /dev/stdout are written directly.
class OutputFile : private std::streambuf {
 public:
  enum class Mode { replace, append };

  explicit OutputFile(std::filesystem::path path, Mode mode = Mode::replace);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() override;

  std::ostream& stream() { return stream_; }
  // Puts the file in its place, or throws the first error. More may be written and committed after it.
  void commit();

 private:
  int sync() override;
  int overflow(int character) override;

  std::filesystem::path path_;
  std::filesystem::path target_;  // Behind any links.
  std::filesystem::path draft_;
  int descriptor_ = -1;
  int error_ = 0;
  std::array<char, 16384> buffer_{};
  std::ostream stream_{this};
};

// Throws what OutputFile would, and changes nothing: for refusing a command before its work.
void check_output(const std::filesystem::path& path);
// The whole of an OutputFile.
void write_output(const std::filesystem::path& path, std::string_view bytes);

}  // namespace ocltst::results
