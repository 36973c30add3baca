#include "list_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <ocltst/base/files.hpp>
#include <ocltst/base/text.hpp>

namespace ocltst::runner {
namespace {

// A # inside a word is part of it, as in a path.
std::string_view without_comment(std::string_view line) {
  for (size_t at = line.find('#'); at != std::string_view::npos; at = line.find('#', at + 1)) {
    if (at == 0 || std::string_view(" \t]").find(line[at - 1]) != std::string_view::npos)
      return line.substr(0, at);
  }
  return line;
}

}  // namespace

std::vector<Entry> read_list_file(const std::string& path) {
  constexpr size_t limit_mib = 256;
  constexpr size_t most_lines = 10'000'000;
  const std::string text = base::read_typed_lines(path, limit_mib);
  // An entry takes many times the memory of a short line.
  if (std::cmp_greater(std::ranges::count(text, '\n'), most_lines))
    throw std::runtime_error(fmt::format("{} is over the limit of {} lines", path, most_lines));

  std::vector<Entry> entries;
  for (size_t start = 0, number = 1; start < text.size(); ++number) {
    const size_t end = std::min(text.find('\n', start), text.size());
    const auto line = base::trimmed(without_comment(std::string_view(text).substr(start, end - start)));
    if (!line.empty()) entries.push_back({std::string(line), fmt::format("{}:{}", path, number)});
    start = end + 1;
  }
  return entries;
}

std::vector<std::string> texts_of(const std::vector<Entry>& entries) {
  std::vector<std::string> texts;
  std::ranges::transform(entries, std::back_inserter(texts), &Entry::text);
  return texts;
}

}  // namespace ocltst::runner
