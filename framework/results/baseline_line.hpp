#pragma once

#include <optional>
#include <string_view>

#include <ocltst/results/records.hpp>

namespace ocltst::results {

// deqp-runner's `id,Status[,duration]`.
struct BaselineLine {
  std::string_view id;
  std::string_view status_word;
  std::optional<Status> status;  // None for a flake.
  bool allows_crash = false;     // deqp-runner writes ExpectedFail for a crash too.
};

// None for a comment or a spreadsheet's heading. Throws if it is none of these.
std::optional<BaselineLine> parse_baseline_line(std::string_view text);

// In a run's options, "# TEXT" heads the lines of the baseline that follow, and "#" alone says that they have
// no comment. Gives the TEXT, or none for another line.
std::optional<std::string_view> heading_in(std::string_view line);

}  // namespace ocltst::results
