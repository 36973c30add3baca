#include "fuzz_log.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <ocltst/base/text.hpp>
#include <ocltst/process/interruption.hpp>
#include <ocltst/results/run_folder.hpp>

#include "finding.hpp"

namespace ocltst::fuzz {

FuzzLog::FuzzLog(const std::string& wanted_folder, const results::RunHeader& header, double seconds)
    : folder_(results::make_run_folder(wanted_folder)),
      journal_(folder_),
      findings_(results::make_run_folder(folder_ / results::findings_folder_name)),
      scratch_(results::make_run_folder(absolute(folder_) / fmt::format("scratch-{}", getpid()))),
      console_(folder_),
      seconds_(seconds),
      started_(runner::watch_time()),
      on_terminal_(isatty(STDOUT_FILENO) != 0 && base::variable_or("TERM", "") != "dumb") {
  journal_.add(header);
  console_.start(header);
  say(fmt::format("Fuzzing for {:g} s with --seed {}", seconds, header.options.seed));
}

FuzzLog::~FuzzLog() {
  std::error_code only_wastes_room;
  remove_all(scratch_, only_wastes_room);
}

double FuzzLog::elapsed() const { return runner::watch_time() - started_; }

void FuzzLog::add(const CaseRun& seed) {
  journal_.add(seed.result);
  totals_.count(seed.result);
  for (const results::Code& code : seed.result.codes) doubts_.add(code);
  if (!seed.is_described || seed.result.status == results::Status::skip) return;
  ++judged_[seed.name.generator()];
  case_seconds_ += seed.result.seconds;
  generating_seconds_ += seed.generating_seconds;
}

void FuzzLog::add(const results::Problem& problem) {
  journal_.add(problem);
  totals_.count(problem);
  // While a corrupt heap is reduced, most workers end so.
  if (totals_.problems == 1) say("PROBLEM  " + problem.message + " (the journal has any others)");
}

void FuzzLog::clear_progress() {
  if (std::exchange(shows_progress_, false)) std::fputs("\r\033[K", stdout);
}

// A reader that has gone away shows as SIGPIPE, so errors are not checked.
void FuzzLog::say(std::string_view line) {
  clear_progress();
  std::puts(results::printable(line).c_str());
  std::fflush(stdout);
}

void FuzzLog::tick() {
  const double now = elapsed();
  // A log file gets about twenty lines.
  if (now - shown_at_ < (on_terminal_ ? 0.2 : std::max(5.0, seconds_ / 20))) return;
  shown_at_ = now;
  const std::string line =
      fmt::format("{:.0f} of {:g} s: {} seeds, {} failed{}", now, seconds_, totals_.finished(),
                  totals_.failed, activity_.empty() ? "" : "; " + activity_);
  if (!on_terminal_) return say(line);
  clear_progress();
  std::fputs(line.c_str(), stdout);
  std::fflush(stdout);
  shows_progress_ = true;
}

void FuzzLog::finish(const Causes& causes, const std::vector<std::string>& remarks) {
  for (const auto& [generator, count] : judged_) say(fmt::format("{}: {} cases judged", generator, count));
  if (case_seconds_ > 0)
    say(fmt::format("Generating and evaluating took {:.2f}% of their time",
                    100 * generating_seconds_ / case_seconds_));
  for (const std::string& remark : remarks) say(remark);
  say(fmt::format("Findings: {}", std::ranges::count(causes.all(), false, &Cause::is_earlier)));
  for (const Cause& cause : causes.all()) {
    if (!cause.is_earlier) {
      say(fmt::format("  {}  ({} lines, {} repeats)  {}", cause.file.string(), cause.lines, cause.repeats,
                      cause.symptom.text()));
    }
  }
  uint64_t known = 0;
  for (const Cause& cause : causes.all()) known += cause.is_earlier ? cause.repeats : 0;
  if (known > 0) say(fmt::format("Failures with a cause in --known: {}", known));
  totals_.seconds = elapsed();
  console_.finish(totals_);
  journal_.add(totals_);
}

}  // namespace ocltst::fuzz
