#pragma once

#include <string>
#include <vector>

namespace ocltst::runner {

// Something that the user wrote, and where: "-t" or "nightly.txt:12".
struct Entry {
  std::string text;
  std::string origin;
};

// The lines of a list, less comments, blank lines and stray spaces. Throws a message for the user.
std::vector<Entry> read_list_file(const std::string& path);

std::vector<std::string> texts_of(const std::vector<Entry>& entries);

}  // namespace ocltst::runner
