#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstring>

#include <ocltst/results/journal_reader.hpp>
#include <ocltst/results/run_folder.hpp>

namespace ocltst::results {

JournalReader::JournalReader(const std::filesystem::path& run_folder)
    : path_(run_folder / journal_name), file_(path_, std::ios::binary) {
  if (!file_) {
    throw std::runtime_error(fmt::format("{} holds no run: cannot read {}: {}", run_folder.string(),
                                         path_.string(), std::strerror(errno)));
  }
  auto first = next();
  if (!first || !std::holds_alternative<RunHeader>(*first)) {
    throw std::runtime_error(
        fmt::format("{} holds no run: {} does not start with one", run_folder.string(), path_.string()));
  }
  header_ = std::get<RunHeader>(std::move(*first));
}

std::optional<Record> JournalReader::next() try {
  while (read_line()) {
    if (line_.find('\0') == std::string::npos && line_.find_first_not_of(" \t\r") != std::string::npos)
      return parse_record(line_);
  }
  return std::nullopt;
} catch (const std::runtime_error& error) {
  throw std::runtime_error(fmt::format("{}:{}: {}", path_.string(), line_number_, error.what()));
}

bool JournalReader::read_line() {
  ++line_number_;
  line_.clear();
  // In portions, so that a file with no end of line cannot fill the memory.
  for (std::array<char, 4096> portion; line_.size() <= longest_line; file_.clear()) {
    file_.getline(portion.data(), portion.size());
    if (file_.bad()) throw std::runtime_error(std::strerror(errno));
    if (file_.eof()) return false;
    const bool is_whole = file_.good();
    line_.append(portion.data(), file_.gcount() - (is_whole ? 1 : 0));
    if (!is_whole) continue;
    bytes_read_ += line_.size() + 1;
    return true;
  }
  throw std::runtime_error(fmt::format("over the limit of {} MiB for a line", longest_line >> 20));
}

}  // namespace ocltst::results
