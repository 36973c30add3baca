#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <csignal>

#include <ocltst/campaigns/sweep.hpp>
#include <ocltst/campaigns/test_rig.hpp>
#include <ocltst/runner/interruption.hpp>
#include <ocltst/runner/program.hpp>
#include <ocltst/runner/rerun.hpp>
#include <ocltst/runner/run.hpp>
#include <ocltst/runner/shell_command.hpp>

namespace ocltst::campaigns {
namespace {

// As a script tells that a program which it ran has crashed.
bool is_crash_code(int exit_code) {
  return std::ranges::count(std::array{SIGILL, SIGABRT, SIGBUS, SIGFPE, SIGSEGV}, exit_code - 128) != 0;
}

Ending ending_of_program(const runner::ProgramOutcome& outcome) {
  std::vector<std::string> records;
  std::vector<std::string> findings;
  for (const auto& [kind, wrapper, text] : outcome.notes) {
    if (kind == api::NoteKind::record) records.push_back(fmt::format("{}: {}", wrapper, text));
    if (kind == api::NoteKind::finding && wrapper == "check") findings.push_back(text);
  }
  Ending ending{.findings = std::move(findings), .notes = FaultNotes(records), .seconds = outcome.seconds};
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
    const Ending untouched = ending_of_program(outcome);
    if (untouched.way == Ending::Way::by_itself && untouched.notes.functions.empty()) {
      throw runner::WorkerLost(
          {outcome.made_calls
               ? command_[0] + " left no count of its calls: it must end by exit, not _exit"
               : "saw no OpenCL call from " + command_[0] + ", which " +
                     (untouched.complaint.empty() ? "exited with code 0" : untouched.complaint),
           std::move(outcome.output)});
    }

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
          plan.record(trial, ending_of_program(result), rerun(plan.wrappers_of(trial)));
          log.tick();
        });
    plan.conclude(conclusion, rerun({"check"}));
    return conclusion;
  }

 private:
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
    return runner::shell_command(words);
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
