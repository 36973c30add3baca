#pragma once

#include <filesystem>
#include <string_view>

namespace ocltst::results {

inline constexpr std::string_view journal_name = "results.jsonl";
// Holds a folder for each sub-test that left files, at the path of its id.
inline constexpr std::string_view files_folder_name = "files";
// Holds the reproducers of `fuzz` and `reduce`.
inline constexpr std::string_view findings_folder_name = "findings";

// Makes the folder `wanted`, or a new one under ocltst-results if that is empty.
std::filesystem::path make_run_folder(const std::filesystem::path& wanted);

}  // namespace ocltst::results
