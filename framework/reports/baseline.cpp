// The baseline under which this run would have had nothing unexpected.
#include <fmt/core.h>

#include <map>

#include <ocltst/base/text.hpp>
#include <ocltst/reports/report.hpp>
#include <ocltst/results/baseline_line.hpp>
#include <ocltst/results/causes.hpp>
#include <ocltst/results/console.hpp>

namespace ocltst::reports {
namespace {

struct Expected {
  std::string line;
  std::string comment;  // The one that it had in the run's own baseline.
  std::string cause;    // Else.
};

bool needs_entry(const results::Result& result, const results::RunOptions& options) {
  if (result.verdict == results::Verdict::known_flake) return false;
  return is_failure(result.status) || (result.status == results::Status::skip && options.fail_on_skip);
}

std::string capitalised(std::string_view word) {
  return base::upper_case(word.substr(0, 1)).append(word.substr(1));
}

std::string comment_on(const results::Cause& cause) {
  return fmt::format("{}, cause {}: {}", name_of(cause.severity), cause.key(), gist(cause.example.message));
}

}  // namespace

void write_baseline(Source& run, const Destination& to) {
  const results::RunHeader& header = run.header();
  if (header.devices.size() > 1) {
    throw std::runtime_error(
        fmt::format("a baseline is for one device, and this run has {}; give --device 0 to {}",
                    header.devices.size(), header.devices.size() - 1));
  }
  // The run's own baseline still holds for what was not run, and for flakes, which no one run disproves.
  std::map<std::string, Expected> entries;
  std::vector<std::string> comments{""};  // In the order to be written.
  for (const std::string& text : header.options.baseline) {
    if (const auto heading = results::heading_in(text)) {
      comments.emplace_back(*heading);
    } else if (const auto line = results::parse_baseline_line(text)) {
      entries[base::upper_case(line->id)] = {fmt::format("{},{}", line->id, line->status_word),
                                             comments.back()};
    }
  }
  results::Causes causes;
  while (const auto record = run.next()) {
    const auto* result = std::get_if<results::Result>(&*record);
    if (result == nullptr) continue;
    const std::string key = base::upper_case(result->id);
    if (result->expected) entries.erase(key);
    if (!needs_entry(*result, header.options)) continue;
    Expected& entry = entries[key] = {fmt::format("{},{}", result->id, capitalised(name_of(result->status)))};
    if (result->expected == result->status && !result->baseline_comment.empty()) {
      entry.comment = comments.emplace_back(result->baseline_comment);
    } else if (is_failure(result->status)) {
      entry.cause = result->cause;
      causes.add(*result);
    } else {
      entry.comment = comments.emplace_back(gist(result->message));
    }
  }
  std::map<std::string, std::string> comment_of_cause;
  for (const results::Cause* cause : causes.by_severity())
    comment_of_cause[cause->key()] = comments.emplace_back(comment_on(*cause));
  std::map<std::string, std::string> lines_under;
  for (const auto& [key, entry] : entries)
    lines_under[entry.cause.empty() ? entry.comment : comment_of_cause[entry.cause]] +=
        results::printable(entry.line) + "\n";

  for (const results::Device& device : header.devices) {
    to.stream << results::printable(
                     fmt::format("# {} ({}, driver {})", device.name, device.platform, device.driver_version))
              << "\n";
  }
  for (const std::string& comment : comments) {
    const auto group = lines_under.extract(comment);
    if (group.empty()) continue;
    to.stream << (comment.empty() ? "\n" : fmt::format("\n# {}\n", results::printable(comment)))
              << group.mapped();
  }
}

}  // namespace ocltst::reports
