#include "shell_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace ocltst::results {
namespace {

std::string shell_word(const std::string& word) {
  const auto is_plain = [](char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 ||
           std::string_view("_.+-/=:,@%").find(character) != std::string_view::npos;
  };
  const auto is_control = [](unsigned char character) { return std::iscntrl(character) != 0; };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  // Only the form $'...' can spell a control character without printing it.
  const bool escapes = std::ranges::any_of(word, is_control);
  std::string quoted = escapes ? "$'" : "'";
  for (const char character : word) {
    if (escapes && (is_control(character) || character == '\'' || character == '\\')) {
      quoted += fmt::format("\\{:03o}", static_cast<unsigned char>(character));
    } else {
      quoted += character == '\'' ? "'\\''" : std::string(1, character);
    }
  }
  return quoted + "'";
}

}  // namespace

std::string shell_command(const std::vector<std::string>& words) {
  std::vector<std::string> quoted;
  std::ranges::transform(words, std::back_inserter(quoted), shell_word);
  return fmt::format("{}", fmt::join(quoted, " "));
}

}  // namespace ocltst::results
