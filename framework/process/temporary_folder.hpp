#pragma once

#include <filesystem>

namespace ocltst::runner {

// TMPDIR, as an absolute path.
std::filesystem::path temporary_root();

// A new folder, which is removed with all that it holds.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const std::filesystem::path& parent = temporary_root());

  // Only picks a name in TMPDIR that nobody can guess, for a folder that another process may make.
  struct Unmade {};
  explicit TemporaryFolder(Unmade);

  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  // Absolute.
  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace ocltst::runner
