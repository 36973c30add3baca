#include <fmt/core.h>

#include <stdexcept>

#include <ocltst/base/text.hpp>
#include <ocltst/results/baseline_line.hpp>

namespace ocltst::results {

std::optional<BaselineLine> parse_baseline_line(std::string_view text) {
  // Every status that deqp-runner writes.
  static const std::map<std::string, std::optional<Status>> statuses = {
      {"FAIL", Status::fail},     {"EXPECTEDFAIL", Status::fail}, {"CRASH", Status::crash},
      {"MISSING", Status::crash}, {"TIMEOUT", Status::timeout},   {"SKIP", Status::skip},
      {"PASS", Status::pass},     {"WARN", Status::pass},         {"UNEXPECTEDIMPROVEMENT", Status::pass},
      {"FLAKE", std::nullopt},    {"KNOWNFLAKE", std::nullopt}};
  // No id holds any of these, so whichever a spreadsheet chose divides the fields.
  const auto fields = base::pieces(text, ",; \t\"");
  if (fields.empty() || fields[0].starts_with('#') || fields[0] == "sep=") return std::nullopt;
  if (fields.size() < 2)
    throw std::runtime_error(fmt::format("'{:.200}' needs a status, as in id,Fail", text));
  const std::string word = base::upper_case(fields[1].substr(0, fields[1].find('(')));
  if (word == "STATUS") return std::nullopt;
  const auto found = statuses.find(word);
  if (found == statuses.end()) {
    throw std::runtime_error(
        fmt::format("'{:.40}' is no status, such as Fail, Crash, Timeout, Skip or Flake", fields[1]));
  }
  return BaselineLine{fields[0], fields[1], found->second, word == "EXPECTEDFAIL"};
}

std::optional<std::string_view> heading_in(std::string_view line) {
  if (!line.starts_with('#')) return std::nullopt;
  return base::trimmed(line.substr(1));
}

}  // namespace ocltst::results
