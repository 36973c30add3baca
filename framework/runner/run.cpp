#include <fmt/chrono.h>
#include <sys/utsname.h>

#include <chrono>

#include <ocltst/results/console.hpp>
#include <ocltst/results/journal.hpp>
#include <ocltst/results/run_folder.hpp>
#include <ocltst/runner/installation.hpp>
#include <ocltst/runner/interruption.hpp>
#include <ocltst/runner/rerun.hpp>
#include <ocltst/runner/result_builder.hpp>
#include <ocltst/runner/run.hpp>
#include <ocltst/runner/scheduler.hpp>

namespace ocltst::runner {

results::RunHeader header_of(const RunRequest& request) {
  utsname system{};
  uname(&system);
  return {.ocltst_version = std::string(version()),
          .started = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
          .host = system.nodename,
          .directory = std::filesystem::current_path(),
          .command = request.command,
          .options = request.options};
}

results::RunHeader header_of(const RunRequest& request, const Suite& suite, const DevicePlan& plan,
                             const std::string& loader) {
  results::RunHeader header = header_of(request);
  header.selection_count = suite.subtests().size();
  header.selection_hash = hash_of(suite.subtests());
  header.loader = loader;
  header.devices = {plan.device()};
  return header;
}

namespace {

bool has_unexpected(const results::Totals& totals) { return totals.failed + totals.problems > 0; }

// Feeds one ordered stream of records to the journal and the console.
class RunLog final : public JobObserver {
 public:
  RunLog(const RunRequest& request, const std::filesystem::path& folder, const results::RunHeader& header)
      : request_(request), journal_(folder), console_(folder), totals_{.not_run = header.selection_count} {
    journal_.start(header);
    console_.start(header);
  }

  void finished(const Job& job, results::Result result) override {
    if (is_failure(result.status))
      result.rerun = shell_command(rerun_words(request_.command[0], request_.options, job));
    journal_.add(result);
    console_.add(result);
    totals_.count(result);
    --totals_.not_run;
  }

  void had_problem(const Job* last, results::Problem problem) override {
    if (last != nullptr)
      problem.rerun = shell_command(rerun_words(request_.command[0], request_.options, *last, true));
    add_to_journal(problem);
    console_.add(problem);
  }

  void add_to_journal(const results::Problem& problem) {
    journal_.add(problem);
    ++totals_.problems;
  }

  // A tool has the terminal to itself.
  void tick() override {
    if (request_.options.under.empty()) console_.refresh(totals_so_far());
  }

  bool wants_more() const override { return !request_.options.fail_fast || !has_unexpected(totals_); }

  const results::Totals& finish() {
    console_.finish(totals_so_far());
    journal_.finish(totals_);
    return totals_;
  }

 private:
  const results::Totals& totals_so_far() {
    totals_.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    return totals_;
  }

  const RunRequest& request_;
  results::JournalWriter journal_;
  results::Console console_;
  results::Totals totals_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// Those that cannot be run at all are skipped on the spot.
std::vector<Job> jobs_of(const Suite& suite, const DevicePlan& plan, RunLog& log) {
  std::vector<Job> jobs;
  jobs.reserve(suite.subtests().size());
  for (const Subtest& subtest : suite.subtests()) {
    const Job job{subtest, &plan.setting_of(subtest)};
    if (const auto obstacle = plan.obstacle_to(subtest)) {
      ResultBuilder result(job);
      result.finish({.skipped = true, .skip_reason = *obstacle});
      log.finished(job, result.take());
    } else {
      jobs.push_back(job);
    }
  }
  return jobs;
}

}  // namespace

int run(const RunRequest& request) {
  catch_interruptions();
  // First, so that the drivers start while the modules are listed.
  DeviceSurvey survey(configuration_of(request.options), request.options.timeout_seconds);
  const Suite suite(request);
  DevicePlan plan(survey.choose(request.device), suite, request.options);

  const auto folder = results::make_run_folder(request.out);
  plan.write_files_to(folder, std::string(results::files_folder_name));
  RunLog log(request, folder, header_of(request, suite, plan, survey.platforms().loader));
  try {
    for (const auto& problem : suite.problems()) log.add_to_journal(problem);
    run_jobs(jobs_of(suite, plan, log), rules_of(request.options), log, survey.release_worker());
  } catch (...) {
    log.finish();
    throw;
  }
  const results::Totals& totals = log.finish();
  if (request.options.bisect && totals.failed > 0) return exit_unexpected_result;
  if (!suite.problems().empty()) return exit_could_not_do_job;
  if (request.options.bisect && totals.passed + totals.problems == 0) return exit_could_not_do_job;
  return has_unexpected(totals) ? exit_unexpected_result : exit_as_expected;
}

}  // namespace ocltst::runner
