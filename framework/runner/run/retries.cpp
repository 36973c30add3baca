// The part of DeviceRun that tries a failure again, to tell a flake from a bug.
#include <fmt/core.h>

#include <ocltst/results/shell_command.hpp>
#include <ocltst/runner/schedule/device_health.hpp>
#include <ocltst/runner/schedule/rerun.hpp>
#include <ocltst/runner/schedule/scheduler.hpp>

#include "device_run.hpp"

namespace ocltst::runner {
namespace {

class LastResult final : public JobObserver {
 public:
  explicit LastResult(JobObserver& run) : run_(run) {}

  void finished(const Job& /*job*/, results::Result finished) override { result = std::move(finished); }
  void had_problem(const Job* last, results::Problem problem) override {
    run_.had_problem(last, std::move(problem));
  }
  void tick() override { run_.tick(); }

  results::Result result;

 private:
  JobObserver& run_;
};

}  // namespace

void DeviceRun::retry(Doubt doubt) {
  results::Result result;
  uint32_t attempt = 1;
  for (;; ++attempt) {
    result = run_alone(doubt.job, attempt);
    if (attempt == options_.retries || !is_failure(result.status) || !is_unexpected(result)) break;
    context_.log.add(results::Attempt{result});
  }
  if (result.status == results::Status::skip) {
    // A try that checked nothing does not clear a failure.
    context_.log.add(results::Attempt{result});
    result = std::move(doubt.result);
  } else if (!is_failure(result.status) && !is_unexpected(result)) {
    result.verdict = results::Verdict::flake;
    result.rerun = doubt.result.rerun;
    result.warnings.push_back(fmt::format("first try: {}", doubt.result.message));
    blame_sequence(doubt, attempt + 1, result);
  }
  context_.log.add(result);
}

// In a fresh worker, after `earlier`. Each attempt keeps its own files.
results::Result DeviceRun::run_alone(const Job& job, uint32_t attempt, const std::vector<Subtest>& earlier) {
  Setting setting = *job.setting;
  setting.files_folder += fmt::format("-retry{}", attempt);
  std::vector<Job> jobs;
  jobs.reserve(earlier.size() + 1);
  for (const Subtest& subtest : earlier) jobs.push_back({subtest, &setting});
  jobs.push_back({job.subtest, &setting});

  starting(job);
  LastResult last(*this);
  for (;;) {
    try {
      run_jobs(jobs, {.isolate = rules_.isolate, .timeout_seconds = rules_.timeout_seconds}, last);
      break;
    } catch (const DeviceMissing& missing) {
      bring_device_back(setting, missing);
    }
  }
  note_comeback(last.result);
  judge(job, last.result);
  if (const auto problem =
          last.result.death ? find_device_problem(setting, options_.timeout_seconds) : std::nullopt)
    revive_device(job, last.result, *problem);
  return std::move(last.result);
}

// Runs ever more of what went before in its worker, until the failure is back.
void DeviceRun::blame_sequence(const Doubt& doubt, uint32_t attempt, results::Result& flake) {
  constexpr size_t growth = 4;
  for (size_t length = 1; length < doubt.earlier.size() * growth; length *= growth) {
    std::vector sequence(doubt.earlier.end() - std::min(length, doubt.earlier.size()), doubt.earlier.end());
    results::Attempt again{run_alone(doubt.job, attempt++, sequence)};
    again.notes.push_back(fmt::format("ran after {} of the sub-tests before it", sequence.size()));
    context_.log.add(again);
    if (!is_failure(again.status)) continue;

    std::string warning = "it passes alone, and fails only after these in the same worker:";
    for (const Subtest& subtest : sequence) warning += "\n  " + subtest.id();
    flake.warnings.push_back(std::move(warning));
    auto words = rerun_words(context_.request.command[0], options_, doubt.job);
    add_selection_words(sequence, words);
    flake.rerun = results::shell_command(words);
    return;
  }
}

}  // namespace ocltst::runner
