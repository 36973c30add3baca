#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <stdexcept>

#include <ocltst/api/text.hpp>
#include <ocltst/runner/list_file.hpp>

namespace ocltst::runner {
namespace {

// In portions, since a list may come from a pipe and so have no size to ask for.
std::string read_text(const std::string& path) {
  constexpr size_t limit_mib = 256;
  std::ifstream file(path, std::ios::binary);
  std::string text;
  for (std::array<char, 65536> portion{}; file.read(portion.data(), portion.size()).gcount() > 0;) {
    const std::string_view bytes(portion.data(), file.gcount());
    if (bytes.find('\0') != std::string_view::npos) {
      throw std::runtime_error(fmt::format("{} is UTF-16 or binary; save it as UTF-8", path));
    }
    text += bytes;
    if (text.size() > limit_mib << 20) {
      throw std::runtime_error(fmt::format("{} is over the limit of {} MiB for a list", path, limit_mib));
    }
  }
  if (!file.eof()) throw std::runtime_error(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
  return text;
}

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
  std::string text = read_text(path);
  boost::replace_all(text, "\uFEFF", "");  // A BOM, also in the middle of lists that were joined.
  boost::replace_all(text, "\u00A0", " ");
  boost::replace_all(text, "\r\n", "\n");

  std::vector<Entry> entries;
  for (size_t start = 0, number = 1; start < text.size(); ++number) {
    const size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    const auto line = api::trimmed(without_comment(std::string_view(text).substr(start, end - start)));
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
