#include <algorithm>
#include <tuple>

#include <ocltst/results/causes.hpp>

namespace ocltst::results {
namespace {

bool is_known(const Result& result) {
  return result.verdict == Verdict::expected_failure || result.verdict == Verdict::known_flake;
}

auto rank_as_example(const Result& result) {
  return std::tuple(is_known(result), result.severity, result.index, std::string_view(result.id),
                    std::string_view(result.device));
}

}  // namespace

void Causes::add(const Result& result) {
  if (!is_failure(result.status)) return;
  Cause& cause = causes_[result.cause];
  if (cause.members.empty() || rank_as_example(result) < rank_as_example(cause.example))
    cause.example = result;
  cause.severity = std::min(cause.severity, result.severity.value_or(Severity::critical));
  cause.members.push_back({result.id, result.device, result.status, result.seconds});
  if (is_known(result)) ++cause.known;
}

std::vector<const Cause*> Causes::by_severity() const {
  std::vector<const Cause*> sorted;
  sorted.reserve(causes_.size());
  for (const auto& [key, cause] : causes_) sorted.push_back(&cause);
  std::ranges::stable_sort(sorted, [](const Cause* one, const Cause* other) {
    return std::pair(one->severity, other->members.size()) < std::pair(other->severity, one->members.size());
  });
  return sorted;
}

}  // namespace ocltst::results
