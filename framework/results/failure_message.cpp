#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include <ocltst/base/text.hpp>
#include <ocltst/results/failure_message.hpp>
#include <ocltst/results/last_words.hpp>

namespace ocltst::results {
namespace {

// The first few, less quotations, arguments, types, and words that hold a number, but for the API's names.
std::string lasting_words(std::string text) {
  static const RE2 quoted(R"("[^"]*"|\([^()]*\)|\[[^\]]*\]|\S+\.(cl|clh|cpp|hpp|spvasm)\b)", RE2::Latin1);
  static const RE2 separators(R"([^\w]+)", RE2::Latin1);
  static const RE2 lasting(R"(cl[A-Z]\w+|CL_\w+|[A-Za-z][A-Za-z_]+)");
  static const RE2 idle("u?(char|short|int|long)|half|float|double|nan|inf|the|an|of|at|in|to|with|that|and");
  constexpr size_t most_words = 4;
  constexpr int deepest_nesting = 4;
  for (int depth = 0; depth < deepest_nesting; ++depth) RE2::GlobalReplace(&text, quoted, " ");
  RE2::GlobalReplace(&text, separators, " ");
  std::vector<std::string> words;
  for (const std::string_view piece : base::pieces(text, " ")) {
    std::string word(piece);
    if (words.size() < most_words && RE2::FullMatch(word, lasting) && !RE2::FullMatch(word, idle))
      words.push_back(std::move(word));
  }
  return fmt::format("{}", fmt::join(words, " "));
}

// A compiler that lacks a function says so for each of its overloads.
std::string complaint_in(std::string_view log) {
  static const RE2 symbol(R"(\w*_\w*)");
  std::string complaint = first_complaint_in(std::string(log));
  RE2::GlobalReplace(&complaint, symbol, "");
  return lasting_words(std::move(complaint));
}

// What comes before the values.
std::string check_in(const std::string& line) {
  static const RE2 values(R"(: |(^| )(expected|got|gave|is|was|were) |(^| )\d+ of \d+ )", RE2::Latin1);
  re2::StringPiece found;
  const bool has_values = values.Match(line, 0, line.size(), RE2::UNANCHORED, &found, 1);
  return lasting_words(has_values ? line.substr(0, found.data() - line.data()) : line);
}

}  // namespace

FailureMessage FailureMessage::parse(std::string_view message) {
  constexpr size_t longest_line = 2000;
  static const RE2 preamble(R"(^(\S+:\d+: )?(not true: )?)", RE2::Latin1);
  // A driver may have codes of its own, which have no name.
  static const RE2 codes(R"(^(.*?)\bexpected (CL_\w+(?: or CL_\w+)*), got (CL_\w+|\S*-\d+))", RE2::Latin1);
  static const RE2 error(
      R"(CL_(SUCCESS|INVALID_\w+|OUT_OF_\w+|\w+_(FAILURE|MISMATCH|OVERLAP|EXCEEDED|NOT_FOUND|NOT_AVAILABLE)"
      R"(|NOT_SUPPORTED|FAILED|IN_WAIT_LIST)|MISALIGNED_\w+|INCOMPATIBLE_\w+)( or .*)?)");
  // The SDK's words, then those that AMD's tests use.
  static const RE2 refusal(R"(^(.*?) (?:returned (CL_\w+|[^ ]*-\d+|NULL)|set no error code))", RE2::Latin1);
  static const RE2 failed_call(R"(^.*?\b(cl[A-Z]\w+)\S* (?:\w+ )?failed\b(?:.*?\b(CL_\w+))?)", RE2::Latin1);
  static const RE2 code_at_end(R"(^(.*): (CL_\w+)$)", RE2::Latin1);
  static const RE2 function(R"(\b(cl[A-Z]\w+))");
  static const RE2 build(R"(CL_(BUILD|COMPILE|LINK)_PROGRAM_FAILURE)");
  static const RE2 query(R"(^(the size of )?CL_\w+: (texts differ at \d+: )?expected )");

  const size_t line_end = std::min(message.find('\n'), message.size());
  std::string line(message.substr(0, std::min(line_end, longest_line)));
  RE2::Replace(&line, preamble, "");

  std::string what;
  std::string wanted;
  std::string got;
  if (RE2::PartialMatch(line, codes, &what, &wanted, &got)) {
    if (!RE2::FullMatch(wanted, error)) return {Sort::query_detail, check_in(what)};
    if (got == "CL_SUCCESS") return {Sort::accepted, check_in(what)};
    return {wanted.find("CL_SUCCESS") == std::string::npos ? Sort::wrong_code : Sort::refused, check_in(what),
            got};
  }
  if (RE2::PartialMatch(line, refusal, &what, &got) || RE2::PartialMatch(line, failed_call, &what, &got) ||
      (RE2::PartialMatch(line, code_at_end, &what, &got) && RE2::FullMatch(got, error))) {
    if (RE2::FullMatch(got, build)) return {Sort::not_built, "", complaint_in(message.substr(line_end))};
    std::string name;
    const bool names_function = RE2::PartialMatch(what, function, &name);
    // A built-in function may return -1 too.
    if (names_function || got.starts_with("CL_"))
      return {Sort::refused, names_function ? name : check_in(what), got};
  }
  return {RE2::PartialMatch(line, query) ? Sort::query_detail : Sort::other, check_in(line)};
}

}  // namespace ocltst::results
