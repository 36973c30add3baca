#include "recording.hpp"

#include <fmt/core.h>

#include <deque>

#include <ocltst/replay/script/arrangement.hpp>
#include <ocltst/replay/script/demand.hpp>

#include "replay_common.hpp"

namespace ocltst::replay {
namespace {

// The n-th call of a function is the n-th in both, but for the queries that the player adds.
void take_numbers(Script& script, Script original) {
  script.name = original.name;
  script.left_out.insert(script.left_out.begin(), original.left_out.begin(), original.left_out.end());
  script.unknown_function = original.unknown_function;
  arrange(original);
  std::map<std::string_view, std::deque<uint64_t>> numbers;
  for (const Step& step : original.steps) {
    if (step.kind == Step::Kind::call) numbers[step.function->name].push_back(step.number);
  }
  std::map<uint64_t, uint64_t> renumbered = {{0, 0}};
  for (const Step& step : script.steps) {
    std::deque<uint64_t>& next = numbers[step.function->name];
    if (step.kind != Step::Kind::call || next.empty() ||
        !renumbered.emplace(step.number, next.front()).second)
      continue;
    next.pop_front();
  }
  const auto number_of = [&](uint64_t number) { return std::prev(renumbered.upper_bound(number))->second; };
  for (Step& step : script.steps) step.number = number_of(step.number);
  if (script.first_gap != UINT64_MAX) script.first_gap = number_of(script.first_gap);
  script.unfinished.clear();
}

size_t failed_builds_in(const Script& script) {
  return std::ranges::count_if(
      script.steps, [](const Step& step) { return is_build_failure(step.status.value_or(CL_SUCCESS)); });
}

}  // namespace

std::filesystem::path capture_in(const std::filesystem::path& folder) {
  return folder / std::string(capture::file_stem).append(trace::file_extension);
}

Rerun record_outputs(ReplayRig& rig, const Recording& original, const ReplaySide& side,
                     const ReplayOptions& options) {
  const auto folder = rig.new_path();
  ReplayOutcome outcome =
      rig.run({original.capture, &side, {.judged = Judged::nothing}, {}, {"capture:outputs"}, folder},
              replay_timeout(original.script, options.timeout_seconds));
  Script script = load_capture(capture_in(folder));
  take_numbers(script, original.script);
  return {{capture_in(folder), std::move(script)}, std::move(outcome)};
}

Recording record_reference(ReplayRig& rig, const Recording& original, const ReplaySide& reference,
                           const ReplayOptions& options) {
  Rerun rerun = record_outputs(rig, original, reference, options);
  if (!rerun.outcome.is_same())
    throw std::runtime_error("the capture does not pass on the reference: it " + rerun.outcome.symptom());
  const auto demand = find_demand(original.script);
  const bool may_want_that = demand && std::ranges::any_of(demand->wanted.codes, is_build_failure);
  if (!may_want_that && failed_builds_in(rerun.recording.script) > failed_builds_in(original.script))
    throw std::runtime_error("the reference cannot build the program: " + reference.description());
  return std::move(rerun.recording);
}

}  // namespace ocltst::replay
