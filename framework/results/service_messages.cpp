#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include <ocltst/results/cause_list.hpp>
#include <ocltst/results/service_messages.hpp>

namespace ocltst::results {
namespace {

std::string service_value(std::string_view text) {
  // The last three are Unicode's line ends.
  static constexpr std::pair<std::string_view, std::string_view> escapes[] = {
      {"|", "||"},  {"'", "|'"},           {"[", "|["},           {"]", "|]"},          {"\n", "|n"},
      {"\r", "|r"}, {"\u0085", "|0x0085"}, {"\u2028", "|0x2028"}, {"\u2029", "|0x2029"}};
  std::string value;
  while (!text.empty()) {
    const auto* escape =
        std::ranges::find_if(escapes, [&](const auto& pair) { return text.starts_with(pair.first); });
    const bool is_listed = escape != std::end(escapes);
    const auto byte = static_cast<unsigned char>(text.front());
    if (is_listed) {
      value += escape->second;
    } else if (std::iscntrl(byte) != 0) {
      value += fmt::format("|0x{:04x}", byte);
    } else {
      value += text.front();
    }
    text.remove_prefix(is_listed ? escape->first.size() : 1);
  }
  return value;
}

}  // namespace

std::string ServiceMessages::about(const Result& result) {
  std::string lines;
  if (const std::string suite = fmt::format("ocltst {}", result.id.substr(0, result.id.find('/')));
      suite != suite_) {
    lines = end_suite();
    suite_ = suite;
    lines += message("testSuiteStarted", {{"name", suite_}});
  }
  std::string name = fmt::format("{}.{}", result.id.substr(0, result.id.rfind('/')), result.index);
  std::ranges::replace(name, '/', '.');
  if (names_devices_) name += fmt::format(" ({})", result.device);

  lines += message("testStarted", {{"name", name}});
  if (!result.output.empty()) lines += message("testStdOut", {{"name", name}, {"out", result.output}});
  const std::string why =
      result.message.empty() ? fmt::format("an unexpected {}", name_of(result.status)) : result.message;
  if (is_unexpected(result)) {
    lines +=
        message("testFailed", {{"name", name},
                               {"message", why},
                               {"details", fmt::format("{}rerun: {}", meaning_of(result), result.rerun)}});
  } else if (result.status != Status::pass) {
    const char* const excuse =
        result.verdict == Verdict::tolerated ? "a tolerated failure: " : "a known failure: ";
    lines += message("testIgnored",
                     {{"name", name}, {"message", (is_failure(result.status) ? excuse : "") + why}});
  }
  return lines + message("testFinished",
                         {{"name", name}, {"duration", fmt::format("{:.0f}", result.seconds * 1000)}});
}

std::string ServiceMessages::about(const Problem& problem) const {
  return message("buildProblem", {{"description", problem.message}});
}

std::string ServiceMessages::end_suite() {
  return suite_.empty() ? "" : message("testSuiteFinished", {{"name", std::exchange(suite_, "")}});
}

std::string ServiceMessages::defused(std::string text) const {
  for (size_t at = 0; (at = text.find(prefix_, at)) != std::string::npos;) text.insert(at += 2, 1, ' ');
  return text;
}

std::string ServiceMessages::message(std::string_view kind,
                                     std::initializer_list<Attribute> attributes) const {
  std::string line = fmt::format("{}[{}", prefix_, kind);
  for (const auto& [key, value] : attributes) line += fmt::format(" {}='{}'", key, service_value(value));
  return line + "]\n";
}

}  // namespace ocltst::results
