#include "reduce.hpp"

#include <fmt/core.h>

#include <ocltst/replay/launch/launch_in_script.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/runner/run/run.hpp>

#include "launch/reduce_launch.hpp"
#include "reduce_calls.hpp"
#include "wrong_command.hpp"

namespace ocltst::reduce {
namespace {

void say(const std::string& line) {
  fmt::print("{}\n", results::printable(line));
  std::fflush(stdout);
}

// Otherwise the program's own calls for that data make the shorter reproducer.
bool needs_a_launch(const WrongCommand& wrong) {
  const replay::Script& script = wrong.recording.script;
  const replay::Selection needed = replay::Selector(script).needed_by(wrong.position);
  return script.steps[wrong.position].is_command() &&
         std::ranges::any_of(script.steps, [&](const replay::Step& step) {
           return step.origin < wrong.position && needed[step.origin] && step.does(api::Effect::launches);
         });
}

}  // namespace

int reduce_capture(const replay::ReplayOptions& options, const ReplaySide& suspect,
                   const ReplaySide* reference) {
  runner::catch_interruptions();
  replay::ReplayRig rig(options.workers);
  const std::optional<WrongCommand> wrong = find_wrong_command(rig, options, suspect, reference);
  std::string obstacle = reference
                             ? "no launch is found to go wrong"
                             : "no launch is found to go wrong; wrong data takes a --reference, or a capture "
                               "from --wrap capture:outputs";
  if (wrong) {
    say(fmt::format("wrong: {}", wrong->symptom));
    try {
      if (const auto code =
              reduce_launch(launch_at(wrong->recording.script, wrong->position), options, suspect, reference))
        return *code;
      obstacle = "the launch does not fail by itself";
    } catch (const replay::NoPlainLaunch& why) {
      obstacle = why.what();
    }
  }
  if (replay::is_kernel_test_file(*options.emitted))
    throw std::runtime_error(
        fmt::format("a kernel test file holds one launch, and {}; give --emit FILE.c", obstacle));
  if (wrong) say(fmt::format("no kernel is shrunk, since {}", obstacle));
  std::optional<Failure> failure;
  if (wrong && reference && needs_a_launch(*wrong)) {
    try {
      replay::ReplayOptions of_part = options;
      of_part.path = capture_alone(rig, *wrong, options, *reference);
      failure.emplace(rig, of_part, suspect, reference);
    } catch (const std::runtime_error& why) {
      say(fmt::format("the command is not cut out: {}", why.what()));
    }
  }
  if (!failure) failure.emplace(rig, options, suspect, reference);
  return reduce_calls(*failure, options, reference);
}

}  // namespace ocltst::reduce
