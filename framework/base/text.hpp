// Small helpers for text that people type.
#pragma once

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ocltst::base {

inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

// The trimmed pieces between separators, less the empty ones.
inline std::vector<std::string_view> pieces(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> found;
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of(separators), text.size());
    if (const auto piece = trimmed(text.substr(0, end)); !piece.empty()) found.push_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return found;
}

inline std::string upper_case(std::string_view text) {
  std::string upper(text);
  for (char& letter : upper) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return upper;
}

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

inline std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

namespace detail {

template <typename Number, typename... Base>
std::optional<Number> all_as_number(std::string_view text, Base... base) {
  Number number{};
  const auto [end, error] =
      std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number, base...);
  if (error != std::errc() || end != std::to_address(text.end())) return std::nullopt;
  return number;
}

}  // namespace detail

// Nothing unless all of `text` is one decimal number that fits.
template <typename Number>
std::optional<Number> number_in(std::string_view text) {
  return detail::all_as_number<Number>(text);
}

// The same, or a hexadecimal one after 0x.
template <typename Integer>
std::optional<Integer> integer_in(std::string_view text) {
  const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  return is_hexadecimal ? detail::all_as_number<Integer>(text.substr(2), 16) : number_in<Integer>(text);
}

std::optional<double> real_in(std::string_view text);

// Whether `list`, such as a driver's extensions, has `word` between spaces.
bool has_word(std::string_view list, std::string_view word);

// An environment variable that is empty counts as not set.
inline std::string_view variable_or(const char* name, std::string_view otherwise) {
  const char* value = std::getenv(name);
  return value == nullptr || *value == '\0' ? otherwise : value;
}

}  // namespace ocltst::base
