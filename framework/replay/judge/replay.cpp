#include <fmt/format.h>

#include <map>

#include <ocltst/base/text.hpp>
#include <ocltst/replay/script/arrangement.hpp>
#include <ocltst/replay/script/blind_spots.hpp>
#include <ocltst/replay/script/demand.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/runner/run/run.hpp>

#include "replay_common.hpp"

namespace ocltst::replay {
namespace {

enum class Likeness { same, different, incomplete };

std::string what_was_checked(const Report& report) {
  std::string text = fmt::format("{}, {} and {} are as recorded", counted(report.calls, "call"),
                                 counted(report.callbacks, "callback"), counted(report.bytes, "byte"));
  if (report.tolerated > 0)
    text += fmt::format(", with {} within the tolerance", counted(report.tolerated, "number"));
  if (report.unchecked_reads > 0)
    text += fmt::format(
        "; not compared: {} that the program did not wait for, or of memory that it had not written",
        counted(report.unchecked_reads, "read"));
  return text;
}

Likeness likeness_of(const Script& script, const ReplayOutcome& outcome, bool has_blind_spot) {
  if (outcome.is_unfit()) return Likeness::incomplete;
  if (outcome.is_same() && outcome.findings.empty())
    return script.left_out.empty() && !has_blind_spot ? Likeness::same : Likeness::incomplete;
  // The replay's own gaps may be the cause.
  return outcome.report.call > script.first_gap ? Likeness::incomplete : Likeness::different;
}

Likeness print_outcome(const std::filesystem::path& capture, const Script& script,
                       const ReplayOutcome& outcome) {
  const auto spots =
      outcome.is_same() ? blind_spots(script, !outcome.output.empty()) : std::vector<std::string>();
  const Likeness likeness = likeness_of(script, outcome, !spots.empty());
  constexpr const char* labels[] = {"SAME", "DIFFERENT", "INCOMPLETE"};
  const bool dies_as_recorded = !outcome.death.empty() && script.unfinished.contains(outcome.report.call);
  const auto print = [](std::string_view indent, std::string_view text) {
    fmt::print("{}{}\n", indent, results::printable(text));
  };
  print("", fmt::format("{}  {}  ({})",
                        likeness == Likeness::different && dies_as_recorded
                            ? "FAILS AGAIN"
                            : labels[static_cast<size_t>(likeness)],
                        capture.string(), script.name));
  print("  ", outcome.is_same() ? what_was_checked(outcome.report)
                                : fmt::format("call {}, {}", outcome.report.call, outcome.symptom()));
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

void emit(Script script, const ReplayOutcome& outcome, const ReplayOptions& options, const ReplaySide& side) {
  refuse_if_partial(script);
  if (outcome.is_unfit() || (!outcome.is_same() && outcome.report.call > script.first_gap))
    script.refuse("gives no C file here, since that would fail on a correct driver");
  std::string heading = "The calls of " + script.name + ", with the outcomes that were recorded.";
  if (!outcome.is_same()) heading += "\nSymptom: " + outcome.symptom();
  if (!script.left_out.empty())
    heading +=
        fmt::format("\nLeft out: {}, from {}", counted(script.left_out.size(), "call"), script.left_out[0]);
  // What a sub-test read and then failed on is no measure.
  const auto demand = find_demand(script);
  if (demand) {
    heading += demand->step == none ? "\nThe sub-test failed on something that this file does not check."
                                    : "\nThe sub-test failed, and this file demands what its check did.";
  }
  arrange(script, {.tolerance = options.tolerance, .demand = demand.value_or(Demand())});
  for (const Step& step : script.steps) {
    if (!step.is_demanded && is_build_failure(step.status.value_or(CL_SUCCESS)))
      throw std::runtime_error(
          fmt::format("wrote no C file: the recorded driver could not build the program in call {}, and the "
                      "file would demand that of others",
                      step.number));
  }
  const size_t lines = write_c_file(*options.emitted, script,
                                    {.heading = heading,
                                     .judged = demand ? Judged::results : Judged::all,
                                     .tolerance = options.tolerance,
                                     .threading = whole_as(options).threading,
                                     .timeout_seconds = replay_timeout(script, options.timeout_seconds),
                                     .shows_a_hang = outcome.has_hung,
                                     .shows_an_exit = outcome.exit_code.has_value()},
                                    side);
  fmt::print("  wrote {} ({} lines)\n", options.emitted->string(), lines);
}

Likeness replay_one(const std::filesystem::path& capture, const ReplayOptions& options,
                    const ReplaySide& side) {
  Script script = load_capture(capture);
  if (script.steps.empty() && script.left_out.empty() && !is_directory(options.path))
    script.refuse("holds no call to replay");
  const ReplayOutcome outcome = ReplayRig(1).run_all({{.capture = capture,
                                                       .side = &side,
                                                       .request = {.tolerance = options.tolerance},
                                                       .candidate = whole_as(options),
                                                       .files_folder = options.files_folder}},
                                                     replay_timeout(script, options.timeout_seconds))[0];
  if (outcome.is_unusable()) throw std::runtime_error(outcome.report.message);
  if (outcome.is_same() && outcome.findings.empty() && !outcome.doubts.empty())
    throw std::runtime_error("cannot judge: " + outcome.doubts.front());
  const Likeness likeness = print_outcome(capture, script, outcome);
  if (options.emitted) emit(std::move(script), outcome, options, side);
  return likeness;
}

}  // namespace

int replay_captures(const ReplayOptions& options, const ReplaySide& side) {
  runner::catch_interruptions();
  const auto captures = options.emitted ? std::vector{only_capture(options)} : find_captures(options.path);
  std::map<Likeness, size_t> counts;
  bool has_refused = false;
  for (const auto& capture : captures) {
    try {
      ++counts[replay_one(capture, options, side)];
    } catch (const std::runtime_error& error) {
      if (captures.size() == 1) throw;
      const std::string why = error.what();
      results::print_error({why.starts_with(capture.string()) ? why : capture.string() + ": " + why});
      ++counts[Likeness::incomplete];
      has_refused = true;
    }
  }
  fmt::print("{} same, {} different or failing, {} incomplete on {}\n", counts[Likeness::same],
             counts[Likeness::different], counts[Likeness::incomplete],
             results::printable(side.description()));
  if (has_refused) return runner::exit_could_not_do_job;
  if (counts[Likeness::different] > 0) return runner::exit_unexpected_result;
  return counts[Likeness::incomplete] > 0 ? runner::exit_could_not_do_job : runner::exit_as_expected;
}

}  // namespace ocltst::replay
