// Whole files. Failures throw std::runtime_error for the user.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace ocltst::base {

// What the path meant where the user typed it: under `ocltst exec` the program may have left that folder.
std::filesystem::path as_typed(const std::filesystem::path& path);

std::string read_file(const std::filesystem::path& path);
// In place, for a file of ocltst's own.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// A file or pipe of lines that someone typed, with no byte order mark or no-break space, and only \n for the
// end of a line.
std::string read_typed_lines(const std::filesystem::path& path, size_t limit_mib);

}  // namespace ocltst::base
