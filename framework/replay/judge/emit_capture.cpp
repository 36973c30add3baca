#include "emit_capture.hpp"

#include <fmt/core.h>

#include <ocltst/replay/launch/launch_in_script.hpp>
#include <ocltst/replay/script/arrangement.hpp>
#include <ocltst/replay/script/demand.hpp>
#include <ocltst/replay/script/snapshots.hpp>

#include "replay_common.hpp"
#include "wrong_commands.hpp"

namespace ocltst::replay {
namespace {

size_t emit_whole(Script script, const ReplayOutcome& outcome, const ReplayOptions& options, CProgram program,
                  const ReplaySide& side) {
  program.heading =
      "The calls of " + script.name + ", with the outcomes that were recorded." + program.heading;
  if (!script.left_out.empty())
    program.heading +=
        fmt::format("\nLeft out: {}, from {}", counted(script.left_out.size(), "call"), script.left_out[0]);
  // What a sub-test read and then failed on is no measure.
  const auto demand = find_demand(script);
  if (demand) {
    program.heading += demand->step == none
                           ? "\nThe sub-test failed on something that this file does not check."
                           : "\nThe sub-test failed, and this file demands what its check did.";
    program.judged = Judged::results;
  }
  arrange(script, {.tolerance = options.tolerance, .demand = demand.value_or(Demand())});
  for (const Step& step : script.steps) {
    if (!step.is_demanded && is_build_failure(step.status.value_or(CL_SUCCESS)))
      throw std::runtime_error(
          fmt::format("wrote no C file: the recorded driver could not build the program in call {}, and the "
                      "file would demand that of others",
                      step.number));
  }
  program.threading = whole_as(options).threading;
  program.shows_a_hang = outcome.has_hung;
  program.shows_an_exit = outcome.exit_code.has_value();
  return write_c_file(*options.emitted, script, std::move(program), side);
}

StepRange steps_of(const Script& script, CallRange calls) {
  std::optional<StepRange> range;
  for (const Step& step : script.steps) {
    if (step.kind == Step::Kind::await || step.number < calls.first || step.number > calls.last) continue;
    // A read's data may arrive much later, and follows it anyway.
    if (step.kind == Step::Kind::call) range = {range ? range->first : step.origin, step.origin};
  }
  if (!range)
    throw std::runtime_error("--calls names none that is replayed; 'ocltst trace' shows their numbers");
  return *range;
}

Index only_launch_in(const Script& script, StepRange range) {
  std::vector<Index> launches;
  for (Index position = range.first; position <= range.last; ++position) {
    if (script.steps[position].does(Effect::launches)) launches.push_back(position);
  }
  if (launches.size() != 1) {
    throw std::runtime_error(
        fmt::format("a kernel test file holds one launch, and these calls have {}; "
                    "name one with --calls, or give --emit FILE.c",
                    launches.size()));
  }
  return launches[0];
}

size_t emit_part(Script script, CallRange calls, const ReplayOptions& options, CProgram program,
                 const ReplaySide& side) {
  const StepRange range = steps_of(script, calls);
  if (!is_kernel_test_file(*options.emitted)) {
    arrange(script, {.tolerance = options.tolerance}, {.cut = range});
    return write_c_file(*options.emitted, script, std::move(program), side);
  }
  try {
    return write_launch(launch_at(script, only_launch_in(script, range)), options, std::move(program), side);
  } catch (const NoPlainLaunch& why) {
    throw std::runtime_error(
        fmt::format("a kernel test file cannot hold this launch, since {}; give --emit FILE.c", why.what()));
  }
}

}  // namespace

void emit_capture(ReplayRig& rig, Recording recording, const ReplayOutcome& outcome,
                  const ReplayOptions& options, const ReplaySide& side) {
  const Script& script = recording.script;
  refuse_if_partial(script);
  if (outcome.is_unfit() || (!outcome.is_same() && outcome.report.call > script.first_gap))
    script.refuse("gives no C file here, since that would fail on a correct driver");
  CProgram program{.tolerance = options.tolerance,
                   .timeout_seconds = replay_timeout(script, options.timeout_seconds)};
  const WrongOutput* const culprit = culprit_among(outcome.wrong_outputs);
  size_t lines = 0;
  if (!options.calls && !is_kernel_test_file(*options.emitted)) {
    if (culprit || !outcome.is_same())
      program.heading = fmt::format("\nSymptom: {}", culprit ? spelled(script, *culprit) : outcome.symptom());
    lines = emit_whole(std::move(recording.script), outcome, options, std::move(program), side);
  } else {
    const uint64_t wrong = culprit ? script.steps[culprit->step].number : 0;
    const CallRange calls =
        options.calls.value_or(culprit ? CallRange{wrong, wrong} : CallRange{1, UINT64_MAX});
    program.heading = fmt::format("Cut out of {}, with the data that it found.", script.name);
    if (culprit && wrong >= calls.first && wrong <= calls.last)
      program.heading += fmt::format("\nSymptom: {}", spelled(script, *culprit));
    if (!has_outputs(script)) {
      recording = record_outputs(rig, recording, side, options).recording;
      constexpr std::string_view caveat =
          "its inputs, and the outputs that it expects, are those of this device";
      program.heading += fmt::format("\nWith no reference, {}.", caveat);
      fmt::print("  with no --reference, {}\n", caveat);
    }
    lines = emit_part(std::move(recording.script), calls, options, std::move(program), side);
  }
  fmt::print("  wrote {} ({} lines)\n", options.emitted->string(), lines);
}

}  // namespace ocltst::replay
