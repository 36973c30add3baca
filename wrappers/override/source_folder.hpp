// The folder in which sources and options are dumped, and edited. Members throw std::runtime_error for the
// user.
#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <set>
#include <string>

namespace ocltst::override {

// For any thread, and any number of processes.
class SourceFolder {
 public:
  explicit SourceFolder(const std::string& typed);

  void begin();

  // The same for the same source, in every run.
  static std::string stem_for(std::string_view source);

  // Each gives what its file holds, and first writes the file if there is none.
  std::string source(const std::string& stem, const std::string& given);
  std::string options(const std::string& stem, const std::string& given);

 private:
  std::optional<std::string> edited(const std::string& name, std::string_view given);

  std::filesystem::path folder_;
  std::mutex mutex_;
  std::set<std::string> reported_;
};

}  // namespace ocltst::override
