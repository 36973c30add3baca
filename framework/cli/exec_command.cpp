#include <fmt/core.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>

#include <ocltst/api/layer.hpp>
#include <ocltst/process/session_folder.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/results/shell_command.hpp>
#include <ocltst/runner/program/program.hpp>
#include <ocltst/runner/run/run.hpp>
#include <ocltst/runner/schedule/rerun.hpp>

#include "run_options.hpp"

namespace ocltst::cli {
namespace {

constexpr std::string_view exec_usage = R"(ocltst exec [OPTION...] -- PROGRAM [ARGUMENT...]

Runs any OpenCL program, and the processes that it starts, under wrappers. Its streams, signals and exit
status pass through; a wrapper's finding turns 0 into 1. It turns into 2 if the wrappers could not judge: they
saw no call or not the whole of a process, or a fault never fired.
)";

void tell_user(std::string_view text) {
  std::fputs(fmt::format("ocltst: {}\n", results::printable(text)).c_str(), stderr);
}

void print_wrapper_note(const runner::WrapperNote& note, const std::filesystem::path& folder) {
  const std::string text = note.kind == api::NoteKind::file ? (folder / note.text).string() : note.text;
  api::standalone::print_note(note.kind, note.wrapper, results::printable(text, "\t\n"));
}

// A line for a shell that captures the program, unless this run has, and reduces the capture.
std::string way_to_reproducer(const std::string& ocltst, results::RunOptions options,
                              const runner::Program& program) {
  const bool is_captured = std::erase(options.wrappers, "capture") > 0;
  const std::string folder = is_captured ? program.files_folder : program.files_folder + "/capture";
  std::vector<std::string> reduce = {ocltst, "reduce", folder};
  runner::add_driver_words(options, reduce);
  reduce.insert(reduce.end(), {"--emit", program.files_folder + "/reproducer.c"});
  if (is_captured) return results::shell_command(reduce);

  std::vector<std::string> capture = {ocltst, "exec", "--wrap", "capture"};
  runner::add_driver_words(options, capture);
  capture.insert(capture.end(), {"--out", folder, "--"});
  capture.insert(capture.end(), program.command.begin(), program.command.end());
  return results::shell_command(capture) + "; " + results::shell_command(reduce);
}

// A shell tells a death by a signal from an exit with 128+n: Ctrl-C ends a loop only in the first case.
int end_by_signal(int number) {
  prctl(PR_SET_DUMPABLE, 0);  // The program's core file is the one that matters.
  std::signal(number, SIG_DFL);
  std::raise(number);
  return 128 + number;
}

// The exit code for a program whose own is 0.
int verdict_on(const runner::ProgramOutcome& outcome, const results::RunOptions& options) {
  if (outcome.has_finding) return runner::exit_unexpected_result;
  auto reasons = outcome.unwatched;
  reasons.insert(reasons.end(), outcome.doubts.begin(), outcome.doubts.end());
  if (!outcome.made_calls) {
    if (options.wrappers.empty() && options.driver.empty() && options.build_options.empty()) {
      tell_user(fmt::format("warning: {}", runner::no_call_seen));
    } else {
      reasons.emplace_back(runner::no_call_seen);
    }
  }
  for (const std::string& reason : reasons) tell_user("cannot judge: " + reason);
  return reasons.empty() ? runner::exit_as_expected : runner::exit_could_not_do_job;
}

}  // namespace

int exec_command(const Invocation& invocation) {
  auto options = driver_options();
  options.add_options()("out", one("DIR"),
                        "the folder for wrappers' files (default: a new one under ocltst-results)");
  const auto& words = invocation.arguments;
  const auto separator = std::ranges::find(words, "--");
  const CommandLine line({words.begin(), separator}, options);
  if (line.printed_help(exec_usage)) return runner::exit_as_expected;
  if (words.end() - separator < 2 || !line.operands().empty()) {
    throw std::runtime_error("the program goes after --, as in: ocltst exec --wrap trace -- PROGRAM");
  }
  const auto chosen = read_driver_options(line);
  runner::Program program{{separator + 1, words.end()}, runner::configuration_of(chosen)};
  runner::check_program(program);
  program.files_folder = folder_for_wrappers(line);

  const auto outcome = runner::run_in_foreground(
      program, [&](const runner::WrapperNote& note) { print_wrapper_note(note, program.files_folder); });
  for (const auto& death : outcome.other_deaths) tell_user(death);
  // Like a shell, say nothing of these, unless they cut a call short.
  if ((outcome.signal == SIGPIPE || outcome.signal == SIGINT) && !outcome.died_in_call)
    return end_by_signal(outcome.signal);
  if (!outcome.death.empty()) tell_user(program.command[0] + " " + outcome.death);
  if (outcome.died_in_call)
    tell_user("for a reproducer in C: " + way_to_reproducer(invocation.words.front(), chosen, program));
  if (outcome.exit_code == 0) return verdict_on(outcome, chosen);
  if (!outcome.made_calls) tell_user(fmt::format("warning: {}", runner::no_call_seen));
  return outcome.exit_code ? *outcome.exit_code : end_by_signal(outcome.signal);
}

}  // namespace ocltst::cli
