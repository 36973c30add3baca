#include <fmt/format.h>

#include <map>

#include <ocltst/base/text.hpp>
#include <ocltst/replay/script/blind_spots.hpp>
#include <ocltst/replay/script/snapshots.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/runner/run/run.hpp>

#include "blame.hpp"
#include "emit_capture.hpp"
#include "replay_common.hpp"
#include "wrong_commands.hpp"

namespace ocltst::replay {
namespace {

enum class Likeness { same, different, incomplete, unstable };

std::string what_was_checked(const Report& report, const ReplaySide* reference) {
  std::string text = fmt::format("{}, {} and {} are as {}", counted(report.calls, "call"),
                                 counted(report.callbacks, "callback"), counted(report.bytes, "byte"),
                                 reference ? "on " + reference->description() : "recorded");
  if (report.tolerated > 0)
    text += fmt::format(", with {} within the tolerance", counted(report.tolerated, "number"));
  if (report.unchecked_reads > 0)
    text += fmt::format(
        "; not compared: {} that the program did not wait for, or of memory that it had not written",
        counted(report.unchecked_reads, "read"));
  return text;
}

Likeness likeness_of(const Script& script, const ReplayOutcome& outcome, bool has_blind_spot) {
  const WrongOutput* const culprit = culprit_among(outcome.wrong_outputs);
  if (culprit && script.steps[culprit->step].number <= script.first_gap) return Likeness::different;
  if (culprit || outcome.is_unfit()) return Likeness::incomplete;
  if (outcome.is_same() && outcome.findings.empty())
    return script.left_out.empty() && !has_blind_spot ? Likeness::same : Likeness::incomplete;
  // The replay's own gaps may be the cause.
  return outcome.report.call > script.first_gap ? Likeness::incomplete : Likeness::different;
}

const char* label_of(Likeness likeness, const Script& script, const ReplayOutcome& outcome) {
  constexpr const char* labels[] = {"SAME", "DIFFERENT", "INCOMPLETE", "UNSTABLE"};
  const bool dies_as_recorded = !outcome.death.empty() && script.unfinished.contains(outcome.report.call);
  return likeness == Likeness::different && dies_as_recorded ? "FAILS AGAIN"
                                                             : labels[static_cast<size_t>(likeness)];
}

Likeness print_outcome(const std::filesystem::path& capture, const Script& script, const Replay& replay,
                       const ReplayOutcome& outcome, const Blame& blame, const ReplaySide* reference) {
  const bool has_wrong_output = culprit_among(outcome.wrong_outputs) != nullptr;
  const size_t missed = replay.request.judges_outputs ? count_missed_commands(script) : 0;
  const auto spots =
      outcome.is_same() && !has_wrong_output
          ? blind_spots(script, !outcome.output.empty(), replay.request.judges_outputs && missed == 0)
          : std::vector<std::string>();
  const Likeness likeness =
      blame.is_unstable ? Likeness::unstable : likeness_of(script, outcome, !spots.empty());
  const auto print = [](std::string_view indent, std::string_view text) {
    fmt::print("{}{}\n", indent, results::printable(text));
  };
  print("", fmt::format("{}  {}  ({})", label_of(likeness, script, outcome), capture.string(), script.name));
  if (has_wrong_output) {
    for (const std::string& line :
         describe_wrong_commands(script, outcome.wrong_outputs, replay.files_folder))
      print("  ", line);
  } else if (outcome.is_same() && !blame.is_unstable) {
    print("  ", what_was_checked(outcome.report, reference));
  }
  if (!outcome.is_same()) print("  ", fmt::format("call {}, {}", outcome.report.call, outcome.symptom()));
  if (has_outputs(script) && !replay.request.judges_outputs && replay.request.clears_memory)
    print("  ", "each command is right when it is finished before the next");
  for (const std::string& line : blame.lines) print("  ", line);
  if (missed > 0)
    print("  not compared one by one: ", counted(missed, "command") + " that could not be finished at once");
  if (outcome.is_unfit()) print("  ", "the capture does not fit this device");
  for (const std::string& spot : spots) print("  not compared: ", spot);
  for (const auto& finding : outcome.findings) print("  ", spelled(finding));
  for (const auto& warning : outcome.warnings) print("  warning: ", spelled(warning));
  for (const auto& [number, call] : script.unfinished) print("  the capture ends inside ", call);
  print_left_out(script);
  if (!outcome.is_same() || !spots.empty()) {
    for (const std::string_view line : base::pieces(outcome.output, "\n")) print("  | ", line);
  }
  std::fflush(stdout);
  return likeness;
}

// Finishing each command hides a fault in how the driver orders them.
void replay_unfinished(ReplayRig& rig, Recording& recording, Replay& replay, ReplayOutcome& outcome,
                       const ReplayOptions& options) {
  // Rounding would pile up, so then the device is held to its own outputs.
  std::optional<Recording> own;
  if (outcome.report.tolerated > 0) own = record_outputs(rig, recording, *replay.side, options).recording;
  const Replay plain{.capture = own ? own->capture : recording.capture,
                     .side = replay.side,
                     .request = {.tolerance = options.tolerance, .clears_memory = true},
                     .candidate = replay.candidate};
  ReplayOutcome other = rig.run(plain, replay_timeout(recording.script, options.timeout_seconds));
  if (other.is_same()) return;
  if (own) recording = *std::move(own);
  replay = plain;
  outcome = std::move(other);
}

Likeness replay_one(const std::filesystem::path& capture, const ReplayOptions& options,
                    const ReplaySide& side, const ReplaySide* reference) {
  Recording recording{capture, load_capture(capture)};
  const Script& script = recording.script;
  if (script.steps.empty() && script.left_out.empty() && !is_directory(options.path))
    script.refuse("holds no call to replay");
  ReplayRig rig(1);
  const double timeout_seconds = replay_timeout(script, options.timeout_seconds);
  if (reference)
    recording = record_reference(rig, recording, *reference, options, Recorded::outputs).recording;
  Replay replay{.capture = recording.capture,
                .side = &side,
                .request = {.tolerance = options.tolerance,
                            .judges_outputs = has_outputs(script) && options.threading != Threading::free},
                .candidate = whole_as(options),
                .files_folder = options.files_folder};
  ReplayOutcome outcome = rig.run_all({replay}, timeout_seconds)[0];
  if (replay.request.judges_outputs && outcome.is_same() && !culprit_among(outcome.wrong_outputs))
    replay_unfinished(rig, recording, replay, outcome, options);
  if (outcome.is_unusable()) throw std::runtime_error(outcome.report.message);
  if (outcome.is_same() && outcome.findings.empty() && !outcome.doubts.empty())
    throw std::runtime_error("cannot judge: " + outcome.doubts.front());
  const Blame blame = place_blame(rig, script, replay, outcome, reference, timeout_seconds);
  if (outcome.report.step < script.steps.size())
    outcome.report.call = script.steps[outcome.report.step].number;
  const Likeness likeness = print_outcome(capture, script, replay, outcome, blame, reference);
  if (options.emitted && blame.is_unstable && !options.calls)
    script.refuse("gives no file, since that could fail on a correct driver");
  if (options.emitted) emit_capture(rig, std::move(recording), outcome, options, side);
  return likeness;
}

}  // namespace

int replay_captures(const ReplayOptions& options, const ReplaySide& side, const ReplaySide* reference) {
  runner::catch_interruptions();
  const auto captures = options.emitted ? std::vector{only_capture(options)} : find_captures(options.path);
  std::map<Likeness, size_t> counts;
  bool has_refused = false;
  for (const auto& capture : captures) {
    try {
      ++counts[replay_one(capture, options, side, reference)];
    } catch (const std::runtime_error& error) {
      if (captures.size() == 1) throw;
      const std::string why = error.what();
      results::print_error({why.starts_with(capture.string()) ? why : capture.string() + ": " + why});
      ++counts[Likeness::incomplete];
      has_refused = true;
    }
  }
  const size_t unstable = counts[Likeness::unstable];
  fmt::print("{} same, {} different or failing, {} incomplete{} on {}\n", counts[Likeness::same],
             counts[Likeness::different], counts[Likeness::incomplete],
             unstable > 0 ? fmt::format(", {} unstable", unstable) : "",
             results::printable(side.description()));
  if (has_refused) return runner::exit_could_not_do_job;
  if (counts[Likeness::different] > 0) return runner::exit_unexpected_result;
  return counts[Likeness::incomplete] + unstable > 0 ? runner::exit_could_not_do_job
                                                     : runner::exit_as_expected;
}

}  // namespace ocltst::replay
