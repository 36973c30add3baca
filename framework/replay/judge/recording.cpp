#include "recording.hpp"

#include <fmt/core.h>

#include <deque>
#include <set>

#include <ocltst/replay/script/arrangement.hpp>
#include <ocltst/replay/script/demand.hpp>

#include "replay_common.hpp"

namespace ocltst::replay {
namespace {

// The n-th call of a function is the n-th in both, but for the queries that the player adds.
void take_numbers(Script& script, Script original, const Candidate& part) {
  script.name = original.name;
  script.left_out.insert(script.left_out.begin(), original.left_out.begin(), original.left_out.end());
  script.unknown_function = original.unknown_function;
  arrange(original, {}, part);
  std::map<std::string_view, std::deque<uint64_t>> numbers;
  std::set<uint64_t> changed_sources;
  for (const Step& step : original.steps) {
    if (step.kind == Step::Kind::call) numbers[step.function->name].push_back(step.number);
    if (step.has_changed_source) changed_sources.insert(step.number);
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
  for (Step& step : script.steps) {
    step.number = number_of(step.number);
    step.has_changed_source = step.is_command() && changed_sources.contains(step.number);
  }
  if (script.first_gap != UINT64_MAX) script.first_gap = number_of(script.first_gap);
  script.unfinished.clear();
}

// Less those that a sub-test wanted.
size_t failed_builds_in(const Script& script, const std::optional<Demand>& demand) {
  return std::ranges::count_if(script.steps, [&](const Step& step) {
    const int32_t status = step.status.value_or(CL_SUCCESS);
    return is_build_failure(status) && (!demand || std::ranges::count(demand->wanted.codes, status) == 0);
  });
}

Rerun record(ReplayRig& rig, const Recording& original, const ReplaySide& side, const ReplayOptions& options,
             Recorded what, const Candidate& part) {
  const auto folder = rig.new_path();
  ReplayOutcome outcome = rig.run({original.capture,
                                   &side,
                                   {.judged = Judged::nothing},
                                   part,
                                   {what == Recorded::outputs ? "capture:outputs" : "capture"},
                                   folder},
                                  replay_timeout(original.script, options.timeout_seconds));
  Script script = load_capture(capture_in(folder));
  take_numbers(script, original.script, part);
  return {{capture_in(folder), std::move(script)}, std::move(outcome)};
}

}  // namespace

std::filesystem::path capture_in(const std::filesystem::path& folder) {
  return folder / std::string(capture::file_stem).append(trace::file_extension);
}

Rerun record_outputs(ReplayRig& rig, const Recording& original, const ReplaySide& side,
                     const ReplayOptions& options) {
  return record(rig, original, side, options, Recorded::outputs, {});
}

Rerun record_reference(ReplayRig& rig, const Recording& original, const ReplaySide& reference,
                       const ReplayOptions& options, Recorded what, const Candidate& part) {
  Rerun rerun = record(rig, original, reference, options, what, part);
  if (!rerun.outcome.is_same())
    throw std::runtime_error("the capture does not pass on the reference: it " + rerun.outcome.symptom());
  const auto demand = find_demand(original.script);
  if (failed_builds_in(rerun.recording.script, demand) > failed_builds_in(original.script, demand))
    throw std::runtime_error(
        fmt::format("the reference cannot build the program: {}", reference.description()));
  return rerun;
}

}  // namespace ocltst::replay
