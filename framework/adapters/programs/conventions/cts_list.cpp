#include "cts_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <ocltst/base/files.hpp>
#include <ocltst/base/suggest.hpp>
#include <ocltst/base/text.hpp>

namespace ocltst::programs {
namespace {

// A spreadsheet saves an empty row as its separators, and may quote a comment.
bool is_row(std::string_view line) {
  const size_t start = line.find_first_not_of(" \t,;\"");
  return start != std::string_view::npos && line[start] != '#';
}

char separator_of(const std::vector<std::string_view>& lines) {
  for (const char separator : {',', ';', '\t'}) {
    const auto fits = [&](std::string_view line) {
      return !is_row(line) || line.find(separator) != std::string_view::npos;
    };
    if (std::ranges::all_of(lines, fits)) return separator;
  }
  return ',';
}

// Takes a field from the front of `rest`. The last runs to the end, since arguments may hold the separator.
std::string take_field(std::string_view& rest, char separator, bool is_last) {
  const std::string padding = {separator, ' ', '\t'};
  rest.remove_prefix(std::min(rest.find_first_not_of(padding), rest.size()));
  rest = rest.substr(0, rest.find_last_not_of(padding) + 1);
  size_t closing = rest.starts_with('"') ? rest.find('"', 1) : std::string_view::npos;
  while (closing != std::string_view::npos && rest.substr(closing).starts_with("\"\""))
    closing = rest.find('"', closing + 2);
  const size_t next = closing == std::string_view::npos ? 0 : rest.find_first_not_of(' ', closing + 1);
  const bool is_quoted = next == std::string_view::npos || (next != 0 && !is_last && rest[next] == separator);

  const size_t end = std::min(is_quoted ? next : is_last ? rest.size() : rest.find(separator), rest.size());
  std::string field = is_quoted ? base::replaced(rest.substr(1, closing - 1), "\"\"", "\"")
                                : std::string(rest.substr(0, end));
  rest.remove_prefix(end);
  return std::string(base::trimmed(field));
}

std::string device_type_in(const std::string& field) {
  const Words known = {"CL_DEVICE_TYPE_CPU",    "CL_DEVICE_TYPE_GPU", "CL_DEVICE_TYPE_ACCELERATOR",
                       "CL_DEVICE_TYPE_CUSTOM", "CL_DEVICE_TYPE_ALL", "CL_DEVICE_TYPE_DEFAULT"};
  const std::string type = base::upper_case(field);
  if (std::ranges::count(known, type) == 0)
    throw std::runtime_error(
        fmt::format("'{:.80}' is no device type{}", field, base::did_you_mean(type, known)));
  return type.ends_with("_ALL") || type.ends_with("_DEFAULT") ? "" : type;
}

Row parse_row(std::string_view rest, char separator) {
  const std::string empty_field = {separator, '"', '"'};
  while (rest.ends_with(empty_field)) rest.remove_suffix(empty_field.size());
  Row row{.name = take_field(rest, separator, false)};
  if (base::upper_case(row.name).starts_with("CL_DEVICE_TYPE_")) {
    row.device_type = device_type_in(row.name);
    row.name = take_field(rest, separator, false);
  }
  row.arguments = words_of(take_field(rest, separator, true));
  if (row.arguments.empty()) throw std::runtime_error("a row must be [DEVICE TYPE,]NAME,PROGRAM ARGUMENT...");
  row.program = row.arguments.front();
  row.arguments.erase(row.arguments.begin());
  return row;
}

}  // namespace

bool is_cts_list(const std::filesystem::path& file) {
  return base::lower_case(file.extension().string()) == ".csv" && !is_directory(file);
}

std::vector<Row> read_cts_list(const std::filesystem::path& file) {
  constexpr size_t limit_mib = 1;
  const std::string text = base::read_typed_lines(file, limit_mib);
  const auto lines = lines_of(text);
  const char separator = separator_of(lines);
  std::vector<Row> rows;
  for (size_t number = 1; number <= lines.size(); ++number) {
    if (!is_row(lines[number - 1])) continue;
    try {
      rows.push_back(parse_row(lines[number - 1], separator));
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("line {}: {}", number, error.what()));
    }
    Row& row = rows.back();
    row.line = number;
    std::error_code absent;
    const auto beside = file.parent_path() / row.program;
    const bool is_here = !exists(beside, absent) && exists(row.program, absent);
    row.program = absolute(is_here ? row.program : beside, absent);
  }
  if (rows.empty()) throw std::runtime_error("it has no rows");
  return rows;
}

Words words_of(std::string_view command) {
  Words words;
  char quote = 0;
  bool is_in_word = false;
  for (size_t at = 0; at < command.size(); ++at) {
    const char character = command[at];
    if (quote == 0 && (character == ' ' || character == '\t')) {
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) words.emplace_back();
    const char following = at + 1 < command.size() ? command[at + 1] : '\0';
    const bool is_escaped =
        quote == '"' ? following == '"' || following == '\\' : quote == 0 && following != 0;
    if (character == '\\' && is_escaped) {
      words.back() += command[++at];
    } else if (character == quote) {
      quote = 0;
    } else if (quote == 0 && (character == '"' || character == '\'')) {
      quote = character;
    } else {
      words.back() += character;
    }
  }
  if (quote != 0) throw std::runtime_error(fmt::format("a {} is not closed", quote));
  return words;
}

}  // namespace ocltst::programs
