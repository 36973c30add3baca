#include "pattern.hpp"

#include <fmt/core.h>

#include <charconv>
#include <stdexcept>
#include <utility>

#include <ocltst/base/text.hpp>
#include <ocltst/protocol/listing.hpp>

namespace ocltst::runner {
namespace {

constexpr std::string_view separators = ",; \t";

bool has_only(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

// No id holds a separator or a quote, so outside brackets they can only divide patterns.
std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words(1);
  bool in_brackets = false;
  for (const char character : text) {
    if (character == '[' && words.back().empty() && words.size() > 1) words.pop_back();
    in_brackets = character == '[' || (in_brackets && character != ']');
    if (in_brackets || (separators.find(character) == std::string_view::npos && character != '"')) {
      words.back() += character;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

NumberRange parse_range(std::string_view text, const Entry& written) {
  const auto bad = [&](std::string_view why) {
    return std::runtime_error(fmt::format("{}: '{}' {}", written.origin, written.text, why));
  };
  const auto number = [&](std::string_view digits, uint32_t& value) {
    digits = base::trimmed(digits);
    if (digits.empty()) return;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    if (error == std::errc::result_out_of_range) throw bad("has a number that is out of range");
    if (end != digits.end()) throw bad("is not a number or a range such as 3, 0-3, 4- or -2");
  };
  NumberRange range;
  const size_t dash = text.find('-');
  number(text.substr(0, dash), range.first);
  number(dash == std::string_view::npos ? text : text.substr(dash + 1), range.last);
  if (text == "-") throw bad("is a range with no number");
  if (range.first > range.last) throw bad("is a range that ends before it starts");
  return range;
}

Pattern parse_pattern(const Entry& written) {
  std::string_view name = written.text;
  std::vector<std::string_view> ranges;
  if (has_only(name, "0123456789-")) {
    ranges.push_back(std::exchange(name, {}));
  } else if (const size_t bracket = name.rfind('[');
             bracket != std::string_view::npos && name.ends_with(']')) {
    const auto inside = name.substr(bracket + 1, name.size() - bracket - 2);
    if (has_only(inside, "0123456789-,; \t")) ranges = base::pieces(inside, ",;");
    if (!ranges.empty()) name = name.substr(0, bracket);
  }
  Pattern pattern{written, base::lower_case(name), name.find_first_of("*?[") != std::string_view::npos};
  for (const auto range : ranges) pattern.ranges.push_back(parse_range(range, written));
  if (ranges.empty()) pattern.ranges.emplace_back();
  return pattern;
}

}  // namespace

std::vector<Pattern> parse_patterns(const Entry& entry) {
  constexpr size_t longest = 1 << 20;
  if (entry.text.size() > longest)
    throw std::runtime_error(entry.origin + ": over the limit of 1 MiB for a line");
  std::vector<Pattern> patterns;
  for (std::string& word : split_words(entry.text)) {
    constexpr size_t longest_word = 1024;
    if (word.size() > longest_word) {
      throw std::runtime_error(fmt::format("{}: '{:.40}...' is over the limit of {} characters", entry.origin,
                                           word, longest_word));
    }
    patterns.push_back(parse_pattern({std::move(word), entry.origin}));
  }
  if (patterns.empty())
    throw std::runtime_error(fmt::format("{}: '{}' names no sub-test", entry.origin, entry.text));
  return patterns;
}

}  // namespace ocltst::runner
