#include "convention.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <ocltst/abi/module.h>

namespace ocltst::programs {

Verdict conclude(const Convention& convention, Verdict reported, int exit_code, std::string_view last_line) {
  using enum Verdict::Kind;
  constexpr int exit_skipped = 77;
  if (reported.kind == fail || (reported.kind != none && exit_code == 0)) return reported;
  if (exit_code == exit_skipped)
    return {skip, last_line.empty() ? "the program exited with code 77" : std::string(last_line)};
  if (exit_code == 0 && &convention == &exit_only) return {pass};

  std::string message = fmt::format("the program exited with code {}", exit_code);
  if (reported.kind != none) {
    message += reported.kind == pass ? " after it had reported a pass" : " after it had reported a skip";
  } else if (&convention != &exit_only) {
    message += " and gave no result for this test";
  }
  const std::string_view why =
      reported.kind == none && !reported.message.empty() ? reported.message : last_line;
  if (!why.empty()) message.append(": ").append(why);
  return {
      .kind = fail, .message = message, .severity = &convention == &exit_only ? 0 : uint32_t{OCLTST_MAJOR}};
}

std::optional<Words> no_listing(const Command& /*command*/) { return std::nullopt; }

std::vector<Case> single_case(const Command& command, std::string_view /*listing*/) {
  return {{"", command.arguments}};
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size());
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string_view text_after(std::string_view text, std::string_view start, std::string_view ends) {
  const size_t at = text.find(start);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + start.size());
  return text.substr(0, text.find_first_of(ends));
}

}  // namespace ocltst::programs
