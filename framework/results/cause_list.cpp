#include <fmt/format.h>

#include <algorithm>
#include <span>

#include <ocltst/results/cause_list.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/results/shell_command.hpp>

namespace ocltst::results {
namespace {

// Enough to see where to start. The rest would push those off the screen.
constexpr size_t most_causes_in_full = 20;
constexpr size_t most_causes_named = 60;

std::string counted(uint64_t count, std::string_view thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

// A cause that is partly known is as severe as what is new in it.
Severity severity_shown(const Cause* cause) { return cause->example.severity.value_or(cause->severity); }

// Such as "3 causes (1 critical, 2 minor)".
std::string tally_of(std::span<const Cause* const> causes) {
  std::vector<std::string> counts;
  for (const Severity severity : {Severity::critical, Severity::major, Severity::minor}) {
    if (const auto count = std::ranges::count(causes, severity, severity_shown); count > 0)
      counts.push_back(fmt::format("{} {}", count, name_of(severity)));
  }
  return fmt::format("{} ({})", counted(causes.size(), "cause"), fmt::join(counts, ", "));
}

std::string line_on(const Cause& cause) {
  std::string details = counted(cause.members.size() - cause.known, "failure");
  if (cause.known > 0) details += fmt::format(", and {} known", cause.known);
  if (cause.example.verdict == Verdict::tolerated) details += ", tolerated";
  if (const std::string& extension = cause.example.unlisted_extension; !extension.empty())
    details += fmt::format("; the driver does not list {}", extension);
  return printable(fmt::format("  {:8}  {}  ({})", name_of(severity_shown(&cause)), cause.key(), details)) +
         "\n";
}

// That may be what makes it severe.
std::string_view sequel_of(const Result& result) {
  if (result.status != Status::fail || !result.death) return "";
  return result.death->signal.empty() && !result.death->exit_code ? "; then it hung" : "; then it crashed";
}

std::string example_of(const Cause& cause) {
  const Result& example = cause.example;
  std::string text;
  if (!example.rule.empty()) text += fmt::format("    rule: {}\n", printable(example.rule.substr(0, 1000)));
  text +=
      fmt::format("    as in {}: {}{}\n", printable(example.id), gist(example.message), sequel_of(example));
  if (!example.rerun.empty()) text += fmt::format("    see it: {}\n", printable(example.rerun));
  return text;
}

}  // namespace

std::string meaning_of(const Result& result) {
  std::string text;
  if (result.severity)
    text += fmt::format("severity: {}; cause: {}\n", name_of(*result.severity), result.cause);
  if (!result.rule.empty()) text += fmt::format("rule: {}\n", result.rule);
  if (!result.unlisted_extension.empty())
    text += fmt::format("unlisted: the driver does not list {}\n", result.unlisted_extension);
  if (!result.baseline_comment.empty()) text += fmt::format("baseline: {}\n", result.baseline_comment);
  return text;
}

std::string cause_list(const Causes& causes, const std::filesystem::path& run_folder) {
  std::vector<const Cause*> known;
  std::vector<const Cause*> others;
  for (const Cause* cause : causes.by_severity())
    (cause->known == cause->members.size() ? known : others).push_back(cause);
  std::ranges::stable_sort(others, {}, severity_shown);

  std::string text;
  if (!others.empty()) text += fmt::format("\n{}, most severe first:\n", tally_of(others));
  for (size_t place = 0; place < std::min(others.size(), most_causes_named); ++place)
    text += line_on(*others[place]) + (place < most_causes_in_full ? example_of(*others[place]) : "");
  if (others.size() > most_causes_named)
    text += fmt::format("  and the last {}\n", tally_of(std::span(others).subspan(most_causes_named)));
  if (others.size() > most_causes_in_full)
    text += fmt::format("  All in full: {}\n",
                        shell_command({"ocltst", "report", run_folder, "--format", "html"}));
  if (!known.empty()) text += fmt::format("Known failures have {}\n", tally_of(known));
  return text;
}

}  // namespace ocltst::results
