// OpenCL C as the preprocessor sees it. The text may be anything.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace ocltst::kernel_source {

// For source that nests or grows past what any real program does.
struct TooComplex : std::runtime_error {
  TooComplex() : runtime_error("the source is too complex") {}
};

struct Token {
  std::string text;
  bool follows_space = false;
  bool is_final = false;  // It names a macro that it came from, and so is never expanded.

  bool is_name() const;
  bool operator==(std::string_view other) const { return text == other; }
};

using Tokens = std::vector<Token>;

// Stands for what only the driver knows.
inline constexpr std::string_view unknown_token = "@";

// It ends at a line break that is neither escaped nor in a comment.
struct Line {
  std::string_view text;
  Tokens tokens;

  bool is_directive(std::string_view name) const {
    return tokens.size() > 1 && tokens[0] == "#" && tokens[1] == name;
  }
};

// Takes it from the start of `rest`.
Line take_line(std::string_view& rest);

// With a space wherever the source had any.
std::string spelled(const Tokens& tokens);

}  // namespace ocltst::kernel_source
