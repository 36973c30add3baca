#include <re2/re2.h>

#include <ocltst/base/text.hpp>
#include <ocltst/results/last_words.hpp>

namespace ocltst::results {

std::string generalised(std::string_view line) {
  static const RE2 number(R"(0x[0-9a-fA-F]+|\d+)");
  static const RE2 unprintable(R"([^!-~]+|/\*|\*/|\\)", RE2::Latin1);
  constexpr size_t longest = 200;
  std::string text(line);
  RE2::GlobalReplace(&text, number, "N");
  RE2::GlobalReplace(&text, unprintable, " ");
  return std::string(base::trimmed(text.substr(0, longest)));
}

std::string assertion_in(std::string_view output) {
  // Each takes the part that names no path, program or thread.
  static const RE2 last_words(
      R"(((?:Assertion|assertion) .*failed.*|LLVM ERROR: .*|PTHREAD ERROR .*|what\(\): .*))"
      R"(|(?:UNREACHABLE executed at|panicked at) \S*?([^/\s:]+:\d+))",
      RE2::Latin1);
  std::string message;
  std::string place;
  if (!RE2::PartialMatch(std::string(output), last_words, &message, &place)) return "";
  return place.empty() ? generalised(message) : "gave up at " + place;
}

std::string first_complaint_in(const std::string& log) {
  static const RE2 complaint(R"((?i)\b(?:error|fatal)\b[: ]+([^\n]+))");
  static const RE2 quoted("'[^']*'");
  static const RE2 place(R"(\S+:\d+:\d+:?|\S*/\S+)");
  std::string line;
  if (!RE2::PartialMatch(log, complaint, &line))
    line = base::trimmed(log).substr(0, base::trimmed(log).find('\n'));
  RE2::GlobalReplace(&line, place, "");
  RE2::GlobalReplace(&line, quoted, "'...'");
  return generalised(line);
}

}  // namespace ocltst::results
