// Finds and reads the kernel test files at a path, and names their tests.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "format.hpp"

namespace ocltst::kerneltests {

struct ListedFile {
  std::filesystem::path path;
  std::string shown_path;  // Within the folder that was asked for.
  std::string test_name;
  std::vector<std::string> labels;  // One for each [test]; else one for the build or the problem.

  TestFile contents;
  std::optional<Malformed> problem;  // Its line is 0 if the file could not be read.
};

// Throws if `path` is a file that cannot be read, or a folder that cannot or that holds no tests.
std::vector<ListedFile> read_catalogue(const std::filesystem::path& path);

}  // namespace ocltst::kerneltests
