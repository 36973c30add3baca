#include "tokens.hpp"

#include <algorithm>
#include <cctype>

namespace ocltst::kernel_source {
namespace {

bool is_of_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

// Gives the letters of a text, less its escaped line breaks.
class Letters {
 public:
  explicit Letters(std::string_view& rest) : rest_(rest) {}

  // The end of the text is a line break.
  char peek() {
    while (rest_.starts_with("\\\n") || rest_.starts_with("\\\r\n"))
      rest_.remove_prefix(rest_.find('\n') + 1);
    return rest_.empty() ? '\n' : rest_[0];
  }

  char take() {
    const char letter = peek();
    if (!rest_.empty()) rest_.remove_prefix(1);
    return letter;
  }

  // After a slash. Says whether a comment began with it.
  bool skip_comment() {
    if (peek() == '/') {
      while (peek() != '\n') take();
      return true;
    }
    if (peek() != '*') return false;
    take();
    while (!rest_.empty() && (take() != '*' || peek() != '/')) continue;
    take();
    return true;
  }

  std::string take_token(char first) {
    constexpr std::string_view pairs[] = {"##", "&&", "||", "==", "!=", "<=", ">=", "<<", ">>"};
    std::string text(1, first);
    if (is_of_word(first)) {
      while (is_of_word(peek())) text += take();
    } else if (first == '"' || first == '\'') {
      while (peek() != '\n' && text.append(1, take()).back() != first) {
        if (text.back() == '\\' && peek() != '\n') text += take();
      }
    } else if (std::ranges::count(pairs, text + peek()) > 0) {
      text += take();
    }
    return text;
  }

 private:
  std::string_view& rest_;
};

}  // namespace

bool Token::is_name() const {
  return !text.empty() && is_of_word(text[0]) && std::isdigit(static_cast<unsigned char>(text[0])) == 0;
}

Line take_line(std::string_view& rest) {
  Line line{rest};
  Letters letters(rest);
  bool follows_space = false;
  for (char letter = letters.take(); letter != '\n'; letter = letters.take()) {
    const bool is_space =
        std::isspace(static_cast<unsigned char>(letter)) != 0 || (letter == '/' && letters.skip_comment());
    if (!is_space) line.tokens.push_back({letters.take_token(letter), follows_space});
    follows_space = is_space;
  }
  line.text.remove_suffix(rest.size());
  return line;
}

std::string spelled(const Tokens& tokens) {
  std::string text;
  for (const Token& token : tokens)
    text.append(token.follows_space && !text.empty() ? " " : "") += token.text;
  return text;
}

}  // namespace ocltst::kernel_source
