#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <csignal>

#include <ocltst/campaigns/sweep.hpp>
#include <ocltst/campaigns/test_rig.hpp>
#include <ocltst/host/note_codes.hpp>
#include <ocltst/process/interruption.hpp>
#include <ocltst/results/shell_command.hpp>
#include <ocltst/runner/program/program.hpp>
#include <ocltst/runner/run/run.hpp>
#include <ocltst/runner/schedule/rerun.hpp>

namespace ocltst::campaigns {
namespace {

// As a script tells that a program which it ran has crashed.
bool is_crash_code(int exit_code) {
  return std::ranges::count(std::array{SIGILL, SIGABRT, SIGBUS, SIGFPE, SIGSEGV}, exit_code - 128) != 0;
}

Ending ending_of_program(const runner::ProgramOutcome& outcome, const std::vector<std::string>& wrappers) {
  std::vector<results::Statement> statements;
  statements.reserve(outcome.notes.size());
  for (const auto& [kind, wrapper, text, code, data, source] : outcome.notes)
    statements.push_back({kind == api::NoteKind::finding, wrapper, text, code, data, source});
  Ending ending{.notes = FaultNotes(statements, wrappers.back()), .seconds = outcome.seconds};
  for (const results::Statement& statement : statements) {
    if (statement.is_failure && statement.wrapper == "check") ending.findings.push_back(statement);
    if (statement.code == api::codes::undecided) ending.unwatched = statement.text;
  }
  if (!outcome.unwatched.empty()) ending.unwatched = outcome.unwatched.front();
  if (!outcome.exit_code) {
    ending.way = outcome.timed_out ? Ending::Way::hung : Ending::Way::crashed;
    ending.death = outcome.death;
  } else if (is_crash_code(*outcome.exit_code)) {
    ending.way = Ending::Way::crashed;
    ending.death = outcome.other_deaths.empty()
                       ? fmt::format("exited with code {}, as after a crash", *outcome.exit_code)
                       : outcome.other_deaths.front();
  } else if (outcome.exit_code != 0) {
    ending.complaint = fmt::format("exited with code {}", *outcome.exit_code);
  }
  return ending;
}

class ProgramSweep {
 public:
  ProgramSweep(const std::vector<std::string>& command, const runner::RunRequest& request,
               SweepOptions options)
      : command_(command), request_(request), options_(std::move(options)) {
    options_.lists_all = true;
    runner::check_program(program_under(options_.counting_wrappers()));
  }

  Conclusion conduct(CampaignLog& log) {
    scratch_ = log.scratch_folder();
    runner::ProgramOutcome outcome = run_untouched();
    const Ending untouched = ending_of_program(outcome, options_.counting_wrappers());
    if (untouched.way == Ending::Way::by_itself) require_watched(outcome);

    Conclusion conclusion{{.id = id()}};
    if (untouched.way != Ending::Way::by_itself) {
      conclusion.result.status = outcome.timed_out ? results::Status::timeout : results::Status::crash;
      conclusion.result.output = std::move(outcome.output);
    }
    SweepPlan plan(id(), untouched, options_);
    size_t given = 0;
    runner::run_programs(
        {request_.options.workers,
         request_.options.timeout_seconds.value_or(patience_after(outcome.seconds))},
        [&] {
          return given < plan.size() ? std::optional(program_under(plan.wrappers_of(given++))) : std::nullopt;
        },
        [&](size_t trial, const runner::ProgramOutcome& result) {
          const auto wrappers = plan.wrappers_of(trial);
          plan.record(trial, ending_of_program(result, wrappers), rerun(wrappers));
          log.tick();
        });
    plan.conclude(conclusion, rerun({"check"}));
    return conclusion;
  }

 private:
  // Of a run with no fault that ended by itself.
  void require_watched(const runner::ProgramOutcome& outcome) const {
    if (!outcome.made_calls) {
      throw runner::WorkerLost({fmt::format("saw no OpenCL call from {}, which exited with code {}",
                                            command_[0], outcome.exit_code.value_or(0)),
                                outcome.output});
    }
    const auto& reasons = outcome.unwatched.empty() ? outcome.doubts : outcome.unwatched;
    if (!reasons.empty())
      throw runner::WorkerLost(
          {fmt::format("cannot judge {}: {}", command_[0], reasons.front()), outcome.output});
  }

  std::string id() const {
    std::string name = std::filesystem::path(command_[0]).filename();
    std::ranges::replace_if(name, std::not_fn(protocol::is_name_character), '_');
    return "program/" + name + "/default";
  }

  runner::Program program_under(const std::vector<std::string>& wrappers) const {
    return {command_, runner::configuration_of(with_wrappers(request_.options, wrappers)), scratch_};
  }

  runner::ProgramOutcome run_untouched() const {
    std::optional program = program_under(options_.counting_wrappers());
    runner::ProgramOutcome outcome;
    runner::run_programs(
        {1, request_.options.timeout_seconds.value_or(runner::default_timeout_seconds)},
        [&] { return std::exchange(program, std::nullopt); },
        [&](size_t, runner::ProgramOutcome result) { outcome = std::move(result); });
    return outcome;
  }

  std::string rerun(const std::vector<std::string>& wrappers) const {
    std::vector<std::string> words = {request_.command[0], "exec"};
    runner::add_driver_words(with_wrappers(request_.options, wrappers), words);
    words.emplace_back("--");
    words.insert(words.end(), command_.begin(), command_.end());
    return results::shell_command(words);
  }

  const std::vector<std::string>& command_;
  const runner::RunRequest& request_;
  SweepOptions options_;
  std::string scratch_;
};

}  // namespace

int sweep_program(const std::vector<std::string>& command, const runner::RunRequest& request,
                  const SweepOptions& options) {
  runner::catch_interruptions();
  ProgramSweep sweep(command, request, options);
  results::RunHeader header = runner::header_of(request);
  header.selection.count = 1;
  CampaignLog log(request.out, header);
  return log.record([&] { log.add(sweep.conduct(log)); });
}

}  // namespace ocltst::campaigns
