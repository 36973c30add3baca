#include "list_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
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

void for_each_line(const std::string& path, const std::function<void(std::string_view, size_t)>& take) {
  constexpr size_t limit_mib = 256;
  constexpr size_t most_lines = 10'000'000;
  const std::string text = base::read_typed_lines(path, limit_mib);
  // An entry takes many times the memory of a short line.
  if (std::cmp_greater(std::ranges::count(text, '\n'), most_lines))
    throw std::runtime_error(fmt::format("{} is over the limit of {} lines", path, most_lines));

  for (size_t start = 0, number = 1; start < text.size(); ++number) {
    const size_t end = std::min(text.find('\n', start), text.size());
    take(std::string_view(text).substr(start, end - start), number);
    start = end + 1;
  }
}

// Less the marks around it, and the quotes and empty cells that a spreadsheet adds.
std::string_view bare(std::string_view comment) {
  comment.remove_prefix(std::min(comment.find_first_not_of("#\",; \t\r"), comment.size()));
  return comment.substr(0, comment.find_last_not_of("#,; \t\r") + 1);
}

bool is_disabled_entry(std::string_view comment) {
  return comment.find('/') < comment.find(',') && comment.find(',') < comment.find(' ');
}

}  // namespace

std::vector<Entry> read_list_file(const std::string& path) {
  std::vector<Entry> entries;
  for_each_line(path, [&](std::string_view whole, size_t number) {
    const auto line = base::trimmed(without_comment(whole));
    if (!line.empty()) entries.push_back({std::string(line), fmt::format("{}:{}", path, number)});
  });
  return entries;
}

std::vector<Entry> read_commented_list(const std::string& path) {
  constexpr size_t longest_comment = 1000;
  std::vector<Entry> entries;
  std::string heading;
  std::string applied;
  bool is_in_heading = false;
  const auto apply = [&](std::string_view comment) {
    if (comment == applied) return;
    applied = comment;
    entries.push_back({fmt::format("# {}", comment), path});
  };
  for_each_line(path, [&](std::string_view whole, size_t number) {
    const bool is_quoted_comment = whole.starts_with("\"#");
    const std::string_view before = is_quoted_comment ? "" : without_comment(whole);
    std::string_view comment = bare(whole.substr(before.size()));
    if (is_quoted_comment && comment.ends_with('"')) comment.remove_suffix(1);
    comment = comment.substr(0, longest_comment);
    if (!bare(before).empty()) {
      apply(comment.empty() ? heading : comment);
      entries.push_back({std::string(base::trimmed(before)), fmt::format("{}:{}", path, number)});
      is_in_heading = false;
    } else if (before.size() == whole.size()) {
      heading.clear();
    } else if (!comment.empty() && !is_disabled_entry(comment)) {
      if (!std::exchange(is_in_heading, true)) heading.clear();
      if (heading.size() < longest_comment) heading.append(heading.empty() ? "" : " ").append(comment);
    }
  });
  apply("");
  return entries;
}

std::vector<std::string> texts_of(const std::vector<Entry>& entries) {
  std::vector<std::string> texts;
  std::ranges::transform(entries, std::back_inserter(texts), &Entry::text);
  return texts;
}

}  // namespace ocltst::runner
