// The baseline under which this run would have had nothing unexpected.
#include <fmt/core.h>

#include <map>

#include <ocltst/base/text.hpp>
#include <ocltst/reports/report.hpp>
#include <ocltst/results/baseline_line.hpp>
#include <ocltst/results/console.hpp>

namespace ocltst::reports {
namespace {

struct Expected {
  std::string line;
  std::string reason;
};

bool needs_entry(const results::Result& result, const results::RunOptions& options) {
  if (result.verdict == results::Verdict::known_flake) return false;
  return is_failure(result.status) || (result.status == results::Status::skip && options.fail_on_skip);
}

std::string capitalised(std::string_view word) {
  return base::upper_case(word.substr(0, 1)).append(word.substr(1));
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
  for (const std::string& text : header.options.baseline) {
    if (const auto line = results::parse_baseline_line(text))
      entries[base::upper_case(line->id)] = {fmt::format("{},{}", line->id, line->status_word)};
  }
  while (const auto record = run.next()) {
    const auto* result = std::get_if<results::Result>(&*record);
    if (result == nullptr) continue;
    const std::string key = base::upper_case(result->id);
    if (result->expected) entries.erase(key);
    if (!needs_entry(*result, header.options)) continue;
    entries[key] = {fmt::format("{},{}", result->id, capitalised(name_of(result->status))),
                    gist(result->message)};
  }

  for (const results::Device& device : header.devices) {
    to.stream << results::printable(
                     fmt::format("# {} ({}, driver {})", device.name, device.platform, device.driver_version))
              << "\n";
  }
  for (std::string_view last_reason; const auto& [key, entry] : entries) {
    if (entry.reason != last_reason)
      to.stream << (entry.reason.empty() ? "" : "\n# ") << entry.reason << "\n";
    last_reason = entry.reason;
    to.stream << results::printable(entry.line) << "\n";
  }
}

}  // namespace ocltst::reports
