#include "wrong_command.hpp"

#include <ocltst/replay/judge/blame.hpp>
#include <ocltst/replay/judge/replay_common.hpp>
#include <ocltst/replay/judge/wrong_commands.hpp>
#include <ocltst/replay/script/snapshots.hpp>

namespace ocltst::reduce {
namespace {

using api::Effect;
using replay::Index;
using replay::Recording;
using replay::Step;

bool is_compiler_at_work(const Step& step) {
  return step.does(Effect::launches) || step.does(Effect::builds);
}

// With nothing to say what is right, a launch is wrong if the driver dies in it.
std::optional<WrongCommand> find_fatal_command(replay::ReplayRig& rig, const Recording& original,
                                               const replay::ReplayOptions& options,
                                               const replay::ReplaySide& suspect) {
  replay::Rerun rerun = record_outputs(rig, original, suspect, options);
  const Index last = rerun.outcome.report.step;
  if (rerun.outcome.death.empty() || last >= original.script.steps.size()) return std::nullopt;
  const Step& fatal = original.script.steps[last];
  if (!is_compiler_at_work(fatal) || fatal.number > original.script.first_gap) return std::nullopt;
  const double timeout_seconds = replay_timeout(original.script, options.timeout_seconds);
  refuse_if_unstable(place_blame(rig, original.script, {original.capture, &suspect}, rerun.outcome, nullptr,
                                 timeout_seconds),
                     original.capture, original.script);
  for (const Step& step : rerun.recording.script.steps) {
    if (step.number == fatal.number && is_compiler_at_work(step))
      return WrongCommand{rerun.recording, step.origin, rerun.outcome.symptom()};
  }
  return std::nullopt;
}

// Some programs build dozens of sources at their start, and launch from one. Nothing if few builds are idle.
std::optional<replay::Selection> without_idle_builds(const replay::Script& script) {
  const replay::Selector selector(script);
  replay::Selection commands;
  for (const Step& step : script.steps) commands.push_back(step.is_command());
  const replay::Selection needed = selector.with_needs(commands);
  replay::Selection wanted;
  int idle_builds = 0;
  for (const Step& step : script.steps) {
    // Also the queries: one for a binary has PoCL compile every kernel of the program.
    wanted.push_back(needed[step.origin] || !step.operand(api::Type::program));
    idle_builds += !wanted.back() && step.does(Effect::builds) ? 1 : 0;
  }
  constexpr int few = 2;
  return idle_builds > few ? selector.closed(wanted) : std::nullopt;
}

std::optional<WrongCommand> find_in(replay::ReplayRig& rig, Recording recording,
                                    const replay::Candidate& part, const replay::ReplayOptions& options,
                                    const replay::ReplaySide& suspect, const replay::ReplaySide* reference) {
  const auto capture = recording.capture;
  const replay::Script& script = recording.script;
  const double timeout_seconds = replay_timeout(script, options.timeout_seconds);
  if (reference)
    recording =
        record_reference(rig, recording, *reference, options, replay::Recorded::outputs, part).recording;
  const replay::Replay replay{recording.capture,
                              &suspect,
                              {.tolerance = options.tolerance, .judges_outputs = true},
                              whole_as(options)};
  replay::ReplayOutcome outcome = rig.run(replay, timeout_seconds);
  if (outcome.is_same() && !culprit_among(outcome.wrong_outputs)) return std::nullopt;
  refuse_if_unstable(place_blame(rig, script, replay, outcome, reference, timeout_seconds), capture, script);
  // A crash, a hang or an error matters more than data that differs before it.
  if (const Index last = outcome.report.step;
      !outcome.is_same() && outcome.report.ending != replay::Ending::data) {
    if (last >= script.steps.size() || !is_compiler_at_work(script.steps[last]) ||
        script.steps[last].has_failed || (outcome.death.empty() && !script.steps[last].does(Effect::builds)))
      return std::nullopt;
    return WrongCommand{std::move(recording), last, outcome.symptom()};
  }
  const replay::WrongOutput* const culprit = culprit_among(outcome.wrong_outputs);
  if (!culprit || culprit->is_from_transfers) return std::nullopt;
  const Step& step = script.steps.at(culprit->step);
  if (step.snapshots.at(culprit->snapshot).extent.moment != capture::Moment::left) return std::nullopt;
  std::string symptom = spelled(script, *culprit);
  return WrongCommand{std::move(recording), culprit->step, std::move(symptom)};
}

}  // namespace

std::optional<WrongCommand> find_wrong_command(replay::ReplayRig& rig, const replay::ReplayOptions& options,
                                               const replay::ReplaySide& suspect,
                                               const replay::ReplaySide* reference) {
  const auto capture = only_capture(options);
  Recording recording{capture, replay::load_capture(capture)};
  const replay::Script& script = recording.script;
  refuse_if_partial(script);
  if (options.threading == replay::Threading::free || std::ranges::none_of(script.steps, is_compiler_at_work))
    return std::nullopt;
  if (!reference && !has_outputs(script)) return find_fatal_command(rig, recording, options, suspect);
  if (const auto part = reference ? without_idle_builds(script) : std::nullopt) {
    if (auto wrong = find_in(rig, recording, {.selection = *part}, options, suspect, reference)) return wrong;
  }
  return find_in(rig, std::move(recording), {}, options, suspect, reference);
}

std::filesystem::path capture_alone(replay::ReplayRig& rig, const WrongCommand& wrong,
                                    const replay::ReplayOptions& options,
                                    const replay::ReplaySide& reference) {
  const auto folder = rig.new_path();
  const replay::ReplayOutcome outcome =
      rig.run({wrong.recording.capture,
               &reference,
               {.judged = replay::Judged::results},
               {.cut = {wrong.position, wrong.position}},
               {"capture"},
               folder},
              replay_timeout(wrong.recording.script, options.timeout_seconds));
  if (!outcome.is_same()) throw std::runtime_error("on the reference it " + outcome.symptom());
  return replay::capture_in(folder);
}

}  // namespace ocltst::reduce
