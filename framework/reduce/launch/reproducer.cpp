#include "reproducer.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cmath>

#include <ocltst/process/captured_process.hpp>
#include <ocltst/process/installation.hpp>
#include <ocltst/replay/judge/replay_common.hpp>
#include <ocltst/replay/launch/test_file.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/runner/run/run.hpp>

#include "build_options.hpp"
#include "memories.hpp"
#include "tools.hpp"

namespace ocltst::reduce {
namespace {

// A kernel test file has one tolerance for all numbers, in proportion to the largest.
double tolerance_that_fails(replay::Scalar scalar, std::string_view right, std::string_view wrong) {
  double largest = 1;
  double widest = 0;
  for (size_t at = 0; at + scalar.width <= right.size(); at += scalar.width) {
    const double expected = scalar.value(right.substr(at));
    const double actual = scalar.value(wrong.substr(at));
    if (std::isfinite(expected)) largest = std::max(largest, std::abs(expected));
    const double error = replay::error_between(expected, actual);
    widest = std::max(widest, std::isinf(error) || error == 0 ? error : std::abs(expected - actual));
  }
  return widest / largest / 2;
}

// Clang is sure of these, where it only suspects the others.
bool is_certain(const std::string& warning) {
  return std::ranges::any_of(std::array{"-Wuninitialized:", "-Warray-bounds:", "-Wunsequenced:"},
                             [&](const char* name) { return warning.starts_with(name); });
}

}  // namespace

Reproducer::Reproducer(const LaunchSearch& search, replay::ReplayOptions options,
                       std::vector<std::string> not_shrunk)
    : checks_(search.checks()),
      trial_(search.checked()),
      launch_(trial_.launch),
      options_(std::move(options)),
      not_shrunk_(std::move(not_shrunk)) {
  note_output();
  if (trial_.draft && trial_.draft->warnings.empty()) passed_.emplace_back("clang's diagnostics");
  for (const std::string& warning : trial_.draft.value_or(Draft()).warnings) {
    const bool matters = is_certain(warning) && checks_.failure().is_vague();
    (matters ? doubts_ : unchecked_).push_back("clang warns, as it did before any edit: " + warning);
  }
  for (const auto& [run, opinion] : search.opinions()) weigh(run, opinion);
  if (!checks_.lack_of_oclgrind().empty()) unchecked_.push_back("Oclgrind " + checks_.lack_of_oclgrind());
  if (checks_.failure().may_be_rounding())
    unchecked_.emplace_back("the difference is so small that rounding may explain it; see --tolerance");
  if (!checks_.reference() && checks_.failure().is_wrong_data() && !trial_.computes_as_recorded)
    unchecked_.emplace_back(
        "with no reference, the expected data is Oclgrind's, which agreed with the capture before any edit");
  if (replay::is_kernel_test_file(*options_.emitted)) choose_file();
}

void Reproducer::choose_file() {
  const std::string& own = checks_.suspect().configuration.build_options;
  // A macro makes it another kernel, which no driver may pass.
  if (std::ranges::any_of(split_options(own), is_for_preprocessor)) {
    options_outside_ = own;
  } else {
    launch_.options = fmt::format("{} {}", launch_.options, own);
  }
  why_in_c_ = replay::obstacle_to_test_file(launch_);
  if (why_in_c_.empty()) return;
  launch_.options = trial_.launch.options;
  options_outside_.clear();
  const std::string stem = std::filesystem::path(*options_.emitted).replace_extension();
  options_.emitted = stem + ".c";
  for (int number = 2; exists(*options_.emitted); ++number)
    options_.emitted = fmt::format("{}-{}.c", stem, number);
}

std::vector<std::string> Reproducer::shortcomings() const {
  std::vector<std::string> all = doubts_;
  if (!why_in_c_.empty())
    all.push_back(fmt::format("a kernel test file cannot hold this launch, since {}; so it is in {}",
                              why_in_c_, options_.emitted->string()));
  return all;
}

void Reproducer::note_output() {
  const LaunchFailure& failure = checks_.failure();
  if (!failure.is_wrong_data()) {
    symptom_ = symptom_with_cause(trial_.outcomes.at(Run::suspect));
    const auto* right = trial_.memories_after(checks_.reference() ? Run::reference : Run::oclgrind);
    if (!right || right->empty() || (!checks_.reference() && !Oclgrind::runs_all_of(launch_))) return;
    size_t index = 0;
    while (index + 1 < right->size() && right->at(index) == launch_.memories[index].before) ++index;
    launch_.memories[index].expected = right->at(index);
    constexpr double usual_noise = 1e-4;
    options_.tolerance.error = std::max(options_.tolerance.error, usual_noise);
    return;
  }
  const replay::Index index = output_of(launch_);
  LaunchMemory& output = launch_.memories[index];
  output.expected = *checks_.right_output(trial_);
  const std::string& wrong = trial_.memories_after(Run::suspect)->at(index);
  options_.tolerance = failure.noise();
  if (const replay::Scalar scalar = or_assumed(scalar_of(output), options_.tolerance);
      scalar.kind == replay::Scalar::Kind::real)
    options_.tolerance.error =
        std::min(options_.tolerance.error, tolerance_that_fails(scalar, *output.expected, wrong));
  const auto argument = std::ranges::find(launch_.arguments, index, &LaunchArgument::memory);
  symptom_ = fmt::format(
      "kernel {}, argument {}: {}", launch_.kernel, argument - launch_.arguments.begin(),
      difference_between(*output.expected, wrong, scalar_of(output), options_.tolerance).spelled());
}

void Reproducer::weigh(Run run, const Opinion& opinion) {
  const std::string name = checks_.name_of(trial_, run);
  const auto* const memories = trial_.memories_after(run);
  if (!opinion.could_run) {
    unchecked_.push_back((run == Run::oclgrind ? "Oclgrind" : name) + " cannot run it");
  } else if (!opinion.faults.empty()) {
    // What a compiler does with a kernel does not depend on what the kernel would do.
    (checks_.failure().is_vague() ? doubts_ : unchecked_)
        .push_back(fmt::format(
            "{} finds {}, as it did before any edit. Unless it is wrong, the launch's own result is "
            "not defined, and the driver is not to blame",
            name, fmt::join(opinion.faults, " and ")));
  } else if (run == Run::oclgrind && !Oclgrind::runs_all_of(launch_)) {
    passed_.push_back(name + " on two groups");
  } else if (opinion.data == Opinion::Data::other && memories) {
    const replay::Index index = output_of(launch_);
    const LaunchFailure& failure = checks_.failure();
    const bool is_like_suspect = !failure.is_wide(failure.gap_between(
        launch_.memories[index], memories->at(index), trial_.memories_after(Run::suspect)->at(index)));
    if (is_like_suspect) {
      doubts_.push_back(name + " gives what the suspect gives, so the expected data may be what is wrong");
    } else {
      unchecked_.push_back(name + " gives a third result, and may be wrong itself");
    }
  } else if (run != Run::reference) {
    passed_.push_back(name);
  }
}

std::vector<std::string> Reproducer::remarks() const {
  std::vector<std::string> lines;
  if (!options_outside_.empty()) lines.push_back("Fails only with: --build-options " + options_outside_);
  if (!passed_.empty()) lines.push_back(fmt::format("Checked by: {}", fmt::join(passed_, ", ")));
  for (const std::string& one : unchecked_) lines.push_back("Not checked: " + one);
  for (const std::string& one : not_shrunk_) lines.push_back("Not shrunk: " + one);
  return lines;
}

void Reproducer::write() const {
  const ReplayOutcome& outcome = trial_.outcomes.at(Run::suspect);
  std::string heading = "Symptom: " + symptom_;
  if (checks_.failure().first().report.frames[0] != 0)
    heading += fmt::format("\nCrashes at: {}+{:#x}", outcome.report.library, outcome.report.frames[0]);
  for (const std::string& doubt : doubts_) heading += "\nUnreliable: " + doubt;
  for (const std::string& remark : remarks()) heading += "\n" + remark;
  if (checks_.reference()) heading += "\nPasses on: " + checks_.reference()->description();
  replay::write_launch(launch_, options_,
                       {.heading = heading,
                        .timeout_seconds = checks_.full_timeout(),
                        .shows_a_hang = outcome.has_hung,
                        .shows_an_exit = outcome.exit_code.has_value()},
                       checks_.suspect());
}

std::vector<std::string> Reproducer::command_for(const ReplaySide& side,
                                                 const std::filesystem::path& folder) const {
  const bool is_test = replay::is_kernel_test_file(*options_.emitted);
  const std::string platform = std::to_string(side.device.platform_number);
  const std::string device = std::to_string(side.device.device_number);
  std::vector<std::string> command = {runner::installation_prefix() / "bin" / "ocltst"};
  const auto add = [&](std::initializer_list<std::string> words) { command.insert(command.end(), words); };
  if (!is_test) add({"exec"});
  add({"--out", folder / (&side == &checks_.suspect() ? "suspect" : "reference")});
  for (const std::string& wrapper : side.configuration.wrappers) add({"--wrap", wrapper});
  if (!side.configuration.driver.empty()) add({"--driver", side.configuration.driver});
  if (is_test) {
    if (&side == &checks_.suspect() && !options_outside_.empty())
      add({"--build-options=" + options_outside_});
    add({"-m", absolute(*options_.emitted), "-p", platform, "-g", device, "--fail-on-skip", "--timeout",
         fmt::format("{}", checks_.full_timeout())});
    return command;
  }
  // The file has the suspect's build options in it.
  const std::string program = folder / "a.out";
  run_tool({"/bin/sh", "-c", R"(exec ${CC:-cc} "$@" -lOpenCL)", "sh", absolute(*options_.emitted), "-o",
            program, &side == &checks_.suspect() ? "-w" : R"(-DBUILD_OPTIONS="")"});
  add({"--", program, platform, device});
  return command;
}

std::vector<std::string> Reproducer::doubts_from_running() const {
  const runner::TemporaryFolder folder;
  const auto status_on = [&](const ReplaySide& side) {
    return runner::CapturedProcess(command_for(side, folder.path()), {}, 2 * checks_.full_timeout()).wait();
  };
  std::vector<std::string> doubts;
  const int status = status_on(checks_.suspect());
  if (status == 0) doubts.emplace_back("the file itself passed on the suspect");
  // A driver that exits ends a program in C with any code.
  if (WEXITSTATUS(status) == runner::exit_could_not_do_job && !checks_.failure().first().exit_code)
    doubts.emplace_back("the file itself could not be run on the suspect");
  if (checks_.reference() && status_on(*checks_.reference()) != 0)
    doubts.emplace_back("the file itself did not pass on the reference");
  return doubts;
}

void Reproducer::write_and_confirm() {
  write();
  try {
    std::vector<std::string> doubts = doubts_from_running();
    const std::string& own = checks_.suspect().configuration.build_options;
    // They may be options that only the suspect knows.
    if (!doubts.empty() && !own.empty() && launch_.options != trial_.launch.options) {
      launch_.options = trial_.launch.options;
      options_outside_ = own;
      write();
      doubts = doubts_from_running();
    }
    doubts_.insert(doubts_.end(), doubts.begin(), doubts.end());
  } catch (const ToolFailed& error) {
    unchecked_.push_back(
        fmt::format("the file was not run, since it could not be compiled: {}", error.what()));
  }
  write();
}

void Reproducer::report() const {
  fmt::print("wrote {}: one launch, with {}\n  {}\n", options_.emitted->string(),
             LaunchSearch::describe(launch_), results::printable(symptom_));
  for (const std::string& remark : remarks()) fmt::print("  {}\n", results::printable(remark));
}

}  // namespace ocltst::reduce
