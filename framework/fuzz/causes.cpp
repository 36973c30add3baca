#include "causes.hpp"

#include <algorithm>

namespace ocltst::fuzz {
namespace {

// One miscompiled loop gives wrong data in one kernel, and a wild store in the next.
bool may_be_behind(const Cause& cause, const CaseRun& run) {
  if (!run.symptom.is_vague()) return cause.symptom == run.symptom;
  return cause.symptom.is_vague() && cause.generator == run.name.generator();
}

}  // namespace

Cause* Causes::likely_cause_of(const CaseRun& run) {
  const auto found = std::ranges::find_if(causes_, [&](const Cause& cause) {
    return may_be_behind(cause, run) && (!run.symptom.is_vague() || run.traits.includes(cause.traits));
  });
  return found == causes_.end() ? nullptr : &*found;
}

Cause* Causes::cause_of(const CaseRun& reduced) {
  if (Cause* cause = likely_cause_of(reduced)) return cause;
  const auto found = std::ranges::find_if(causes_, [&](const Cause& cause) {
    return may_be_behind(cause, reduced) && cause.traits.includes(reduced.traits);
  });
  return found == causes_.end() ? nullptr : &*found;
}

void Causes::forget(const Cause& cause) {
  causes_.erase(std::ranges::find(causes_, &cause, [](const Cause& other) { return &other; }));
}

void Causes::count_repeat(Cause& cause, const CaseRun& run) {
  constexpr double new_worker_seconds = 0.5;
  ++cause.repeats;
  cause.wasted_seconds += run.result.seconds + (run.result.death ? new_worker_seconds : 0);
  // What a repeat does without is not needed, and leaving it out would not help.
  if (cause.generator == run.name.generator())
    std::erase_if(cause.traits.features,
                  [&](const auto& name) { return !run.traits.features.contains(name); });
}

Names Causes::features_to_avoid(const std::string& generator, double seconds) {
  constexpr double tolerated_share = 0.01;
  constexpr uint64_t one_unsteered_in = 8;
  if (random_() % one_unsteered_in == 0) return {};
  std::vector<const Names*> costly;
  Names avoided;
  for (const Cause& cause : causes_) {
    if (cause.generator != generator || cause.traits.features.empty()) continue;
    if (cause.wasted_seconds <= tolerated_share * seconds) continue;
    costly.push_back(&cause.traits.features);
    avoided.insert(cause.traits.features.begin(), cause.traits.features.end());
  }
  // Takes back all that it can, in a random order.
  std::vector<std::string> order(avoided.begin(), avoided.end());
  std::ranges::shuffle(order, random_);
  for (const std::string& feature : order) {
    avoided.erase(feature);
    const auto is_complete = [&](const Names* needed) {
      return std::ranges::none_of(*needed, [&](const auto& name) { return avoided.contains(name); });
    };
    if (std::ranges::any_of(costly, is_complete)) avoided.insert(feature);
  }
  return avoided;
}

}  // namespace ocltst::fuzz
