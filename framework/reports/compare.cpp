#include <fmt/format.h>

#include <cmath>
#include <unordered_map>

#include <ocltst/reports/compare.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/results/sameness.hpp>

namespace ocltst::reports {
namespace {

using results::Status;

// In the order shown. Those before `fixed` are regressions.
enum class Change {
  failing,
  other_failure,
  more_severe,
  skipped,
  missing,
  worse,
  fixed,
  better,
  slower,
  flaky,
  other
};

constexpr std::array change_titles = {"New failures",
                                      "Failures of another kind",
                                      "Failures that are more severe",
                                      "Passes that became skips",
                                      "Missing",
                                      "Slowdowns: measurements that are worse",
                                      "Fixes",
                                      "Measurements that are better",
                                      "Slowdowns: sub-tests that take longer",
                                      "Flakes",
                                      "Other changes"};

// A change counts if it is beyond the noise of both runs, and is large enough to matter.
constexpr double spreads_of_noise = 3;
constexpr double least_change = 0.05;
// One run's duration has no spread, and a cold kernel cache is enough to change it.
constexpr double least_factor_slower = 2;
constexpr double least_seconds_slower = 1;

struct Earlier {
  Status status;
  std::optional<results::Severity> severity;
  double seconds;
  std::vector<results::Measurement> measurements;
};

std::optional<Change> change_of_status(Status before, const results::Result& after) {
  if (before == after.status) return std::nullopt;
  if (after.verdict == results::Verdict::known_flake) return Change::flaky;
  if (is_failure(after.status)) return is_failure(before) ? Change::other_failure : Change::failing;
  if (before == Status::pass) return Change::skipped;
  return is_failure(before) && after.status == Status::pass ? Change::fixed : Change::other;
}

class Comparison {
 public:
  // Two runs on one device each compare whatever the devices are called, as two drivers would have it.
  Comparison(const Source& before, const Source& after)
      : by_device_(before.header().devices.size() > 1 || after.header().devices.size() > 1),
        has_same_tests_(
            !results::difference_between(before.header().module_builds, after.header().module_builds)) {}

  void remember(results::Result result) {
    earlier_.try_emplace(key_of(result), Earlier{result.status, result.severity, result.seconds,
                                                 std::move(result.measurements)});
  }

  void judge(const results::Result& result) {
    const std::string key = key_of(result);
    const auto known = earlier_.extract(key);
    if (known.empty()) {
      ++added_;
      if (is_failure(result.status) && result.verdict != results::Verdict::known_flake)
        note(Change::failing,
             fmt::format("{}: new, {}: {}", key, name_of(result.status), gist(result.message)), &result);
      return;
    }
    const Earlier& before = known.mapped();
    if (const auto change = change_of_status(before.status, result)) {
      note(*change,
           fmt::format("{}: {} -> {}{}{}", key, name_of(before.status), name_of(result.status),
                       result.message.empty() ? "" : ": ", gist(result.message)),
           &result);
    } else if (before.severity && result.severity && before.severity != result.severity) {
      // Another build of a module may only rate the same failure differently.
      const bool is_worse = result.severity < before.severity && has_same_tests_ &&
                            result.verdict != results::Verdict::known_flake;
      note(is_worse ? Change::more_severe : Change::other,
           fmt::format("{}: {} -> {}: {}", key, name_of(*before.severity), name_of(*result.severity),
                       gist(result.message)),
           &result);
    } else if (result.status == Status::pass) {
      judge_speed(key, before, result);
    }
  }

  void note(Change change, std::string line, const results::Result* result = nullptr) {
    const auto severity = result != nullptr ? result->severity : std::nullopt;
    if (severity) line += fmt::format(" [{}, cause {}]", name_of(*severity), result->cause);
    lines_[static_cast<size_t>(change)].emplace_back(severity, results::printable(line));
  }

  uint64_t finish() {
    for (auto left = earlier_.begin(); left != earlier_.end(); left = earlier_.erase(left))
      note(Change::missing, left->first);
    uint64_t regressions = 0;
    uint64_t changes = 0;
    for (size_t kind = 0; kind < lines_.size(); ++kind) {
      auto& lines = lines_[kind];
      if (lines.empty()) continue;
      std::ranges::sort(lines);
      fmt::print("{} ({})\n", change_titles[kind], lines.size());
      for (const auto& [severity, line] : lines) fmt::print("  {}\n", line);
      (static_cast<Change>(kind) < Change::fixed ? regressions : changes) += lines.size();
    }
    fmt::print("Regressions: {}. Other changes: {}. New sub-tests: {}.\n", regressions, changes, added_);
    return regressions;
  }

 private:
  std::string key_of(const results::Result& result) const {
    return by_device_ ? fmt::format("{} on {}", result.id, result.device) : result.id;
  }

  void judge_speed(const std::string& key, const Earlier& before, const results::Result& after) {
    if (after.seconds > std::max(before.seconds * least_factor_slower, before.seconds + least_seconds_slower))
      note(Change::slower, fmt::format("{}: {:.3f} -> {:.3f} s", key, before.seconds, after.seconds));
    for (const results::Measurement& now : after.measurements) {
      const auto then = std::ranges::find(before.measurements, now.name, &results::Measurement::name);
      if (then == before.measurements.end() || now.better.empty() || then->unit != now.unit) continue;
      const double gain = (now.value - then->value) * (now.better == "higher" ? 1 : -1);
      const double noise = spreads_of_noise * std::hypot(now.spread, then->spread);
      if (std::abs(gain) > std::max(noise, least_change * std::abs(then->value))) {
        note(gain < 0 ? Change::worse : Change::better,
             fmt::format("{}: {}: {:.4g} +- {:.2g} -> {:.4g} +- {:.2g} {}", key, now.name, then->value,
                         then->spread, now.value, now.spread, now.unit));
      }
    }
  }

  using Line = std::pair<std::optional<results::Severity>, std::string>;  // The most severe sorts first.

  bool by_device_;
  bool has_same_tests_;
  std::unordered_map<std::string, Earlier> earlier_;
  std::array<std::vector<Line>, change_titles.size()> lines_;
  uint64_t added_ = 0;
};

void introduce(std::string_view role, const Source& run) {
  std::string line = fmt::format("{} {}, {}", role, run.folder().string(), run.header().started);
  for (const auto& device : run.header().devices)
    line += fmt::format("; {}, driver {}", device.name, device.driver_version);
  fmt::print("{}\n", results::printable(line));
}

}  // namespace

uint64_t compare(Source& before, Source& after) {
  introduce("Before:", before);
  introduce("After: ", after);
  Comparison comparison(before, after);
  while (auto record = before.next()) {
    if (auto* result = std::get_if<results::Result>(&*record)) comparison.remember(std::move(*result));
  }
  while (const auto record = after.next()) {
    if (const auto* result = std::get_if<results::Result>(&*record)) comparison.judge(*result);
    const auto* problem = std::get_if<results::Problem>(&*record);
    if (problem != nullptr && after.totals().problems > before.totals().problems)
      comparison.note(Change::failing, gist(problem->message));
  }
  return comparison.finish();
}

}  // namespace ocltst::reports
