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

class NextBaseline {
 public:
  // The run's own baseline still holds for what was not run, and for flakes, which no one run disproves.
  explicit NextBaseline(const results::RunOptions& options) : options_(options) {
    for (const std::string& text : options.baseline) {
      if (const auto heading = results::heading_in(text)) {
        comments_.emplace_back(*heading);
      } else if (const auto line = results::parse_baseline_line(text)) {
        entries_[base::upper_case(line->id)] = {fmt::format("{},{}", line->id, line->status_word),
                                                comments_.back()};
      }
    }
  }

  void add(const results::Result& result) {
    const std::string key = base::upper_case(result.id);
    if (result.expected) entries_.erase(key);
    if (!needs_entry(result, options_)) return;
    Entry& entry = entries_[key] = {fmt::format("{},{}", result.id, capitalised(name_of(result.status)))};
    if (result.expected == result.status && !result.baseline_comment.empty()) {
      entry.comment = comments_.emplace_back(result.baseline_comment);
    } else if (is_failure(result.status)) {
      entry.cause = result.cause;
      causes_.add(result);
    } else {
      entry.comment = comments_.emplace_back(gist(result.message));
    }
  }

  void write(std::ostream& stream) {
    std::map<std::string, std::string> comment_of_cause;
    for (const results::Cause* cause : causes_.by_severity())
      comment_of_cause[cause->key()] = comments_.emplace_back(comment_on(*cause));
    std::map<std::string, std::string> lines_under;
    for (const auto& [key, entry] : entries_) {
      const std::string& comment = entry.cause.empty() ? entry.comment : comment_of_cause[entry.cause];
      lines_under[comment] += results::printable(entry.line) + "\n";
    }
    for (const std::string& comment : comments_) {
      const auto group = lines_under.extract(comment);
      if (group.empty()) continue;
      stream << (comment.empty() ? "\n" : fmt::format("\n# {}\n", results::printable(comment)))
             << group.mapped();
    }
  }

 private:
  struct Entry {
    std::string line;
    std::string comment;
    std::string cause;  // Of a failure that has no comment yet.
  };

  const results::RunOptions& options_;
  std::map<std::string, Entry> entries_;   // By id, in upper case.
  std::vector<std::string> comments_{""};  // In the order to be written.
  results::Causes causes_;
};

}  // namespace

void write_baseline(Source& run, const Destination& to) {
  const results::RunHeader& header = run.header();
  if (header.devices.size() > 1) {
    throw std::runtime_error(
        fmt::format("a baseline is for one device, and this run has {}; give --device 0 to {}",
                    header.devices.size(), header.devices.size() - 1));
  }
  NextBaseline baseline(header.options);
  while (const auto record = run.next()) {
    if (const auto* result = std::get_if<results::Result>(&*record)) baseline.add(*result);
  }

  for (const results::Device& device : header.devices) {
    to.stream << results::printable(
                     fmt::format("# {} ({}, driver {})", device.name, device.platform, device.driver_version))
              << "\n";
  }
  baseline.write(to.stream);
}

}  // namespace ocltst::reports
