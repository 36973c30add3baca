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

// The same, and wherever the comment that applies changes, an entry with it (see results::heading_in). A
// comment heads the lines below it up to a blank one; one at the end of a line is for that line alone.
std::vector<Entry> read_commented_list(const std::string& path);

std::vector<std::string> texts_of(const std::vector<Entry>& entries);

}  // namespace ocltst::runner
