#include "device_run.hpp"

#include <fmt/core.h>

#include <utility>

#include <ocltst/results/shell_command.hpp>
#include <ocltst/runner/schedule/device_health.hpp>
#include <ocltst/runner/schedule/rerun.hpp>
#include <ocltst/runner/schedule/result_builder.hpp>
#include <ocltst/runner/schedule/scheduler.hpp>

namespace ocltst::runner {
namespace {

struct DeviceLost : std::runtime_error {
  using runtime_error::runtime_error;
};

}  // namespace

DeviceRun::DeviceRun(const RunContext& context, const DevicePlan& plan)
    : context_(context),
      options_(context.request.options),
      plan_(plan),
      rules_(rules_of(options_)),
      begun_(context.suite.subtests().size()),
      rounds_passed_(options_.rounds > 1 ? begun_.size() : 0) {
  rules_.one_at_a_time = context.is_resumed;
  rules_.has_spares = true;
}

bool DeviceRun::leave_out(size_t place) {
  if (begun_[place]) return false;
  begun_[place] = true;
  return true;
}

void DeviceRun::suspect(size_t place, uint32_t reboots) {
  suspects_.insert(place);
  if (reboots < 2 || !leave_out(place)) return;
  const Job job = job_at(place);
  results::Result result = ResultBuilder(job).take();
  result.status = results::Status::crash;
  result.message = "the machine went down twice while this ran, so it is not tried again";
  diagnose(result);
  judge(job, result);
  context_.log.add(result);
}

// A pass ends early for a device that must be revived, and under --fail-fast for a failure in doubt.
void DeviceRun::run(std::unique_ptr<Worker> first_worker) try {
  for (auto jobs = jobs_left(); !jobs.empty() && !is_cut_short(); jobs = jobs_left()) {
    run_pass(std::move(jobs), std::exchange(first_worker, nullptr));
    if (auto outage = std::exchange(outage_, std::nullopt)) {
      revive_device(outage->first.job, outage->first.result, outage->second);
      conclude(std::move(outage->first));
    }
    while (!doubts_.empty() && !is_cut_short()) {
      Doubt doubt = std::move(doubts_.front());
      doubts_.pop_front();
      retry(std::move(doubt));
    }
  }
} catch (const DeviceLost&) {
  const bool is_done = doubts_.empty() && std::count(begun_.begin(), begun_.end(), false) == 0;
  if (!is_done && !is_cut_short()) throw;
}

// Suspects go first and one by one, so that a second reboot is blamed on the right one.
void DeviceRun::run_pass(std::vector<Job> jobs, std::unique_ptr<Worker> first_worker) {
  Rules rules = rules_;
  const auto is_clear = [&](const Job& job) { return !suspects_.contains(job.place); };
  if (!std::ranges::all_of(jobs, is_clear)) {
    std::erase_if(jobs, is_clear);
    rules.workers = 1;
  }
  add_rounds(jobs);
  const Setting& setting = *jobs.front().setting;
  try {
    run_jobs(std::move(jobs), rules, *this, std::move(first_worker));
  } catch (const DeviceMissing& missing) {
    if (!outage_) bring_device_back(setting, missing);
  }
}

void DeviceRun::starting(const Job& job) {
  if (context_.is_resumed) context_.log.add(results::Start{job.subtest.id(), plan_.device().name});
}

void DeviceRun::failed_after(const std::deque<Subtest>& earlier) {
  if (options_.retries > 0) earlier_.assign(earlier.begin(), earlier.end());
}

void DeviceRun::finished(const Job& job, results::Result result) {
  const bool has_answered = std::exchange(has_device_answered_, false);
  if (begun_[job.place]) return;  // A later round, which was already in the same read from the worker.
  note_comeback(result);
  if (has_another_round(job, result)) return context_.log.add(results::Attempt{result});
  begun_[job.place] = true;
  judge(job, result);
  const auto problem = result.death && !has_answered
                           ? find_device_problem(*job.setting, options_.timeout_seconds)
                           : std::nullopt;
  Doubt outcome{job, std::move(result), std::exchange(earlier_, {})};
  if (problem) {
    outage_.emplace(std::move(outcome), *problem);
  } else {
    conclude(std::move(outcome));
  }
}

void DeviceRun::had_problem(const Job* last, results::Problem problem) {
  if (last != nullptr)
    problem.rerun = results::shell_command(rerun_words(context_.request.command[0], options_, *last, true));
  context_.log.add(problem);
}

bool DeviceRun::wants_more() const {
  return !outage_ && !must_drop_rounds_ && !is_cut_short() && (!options_.fail_fast || doubts_.empty());
}

bool DeviceRun::is_cut_short() const { return options_.fail_fast && !context_.log.totals().is_as_expected(); }

Job DeviceRun::job_at(size_t place) const {
  const Subtest& subtest = context_.suite.subtests()[place];
  return {subtest, &plan_.setting_of(subtest), place};
}

// Those that are not to be run, or cannot be, are skipped on the spot.
std::vector<Job> DeviceRun::jobs_left() {
  std::vector<Job> jobs;
  jobs.reserve(std::count(begun_.begin(), begun_.end(), false));
  for (size_t place = 0; place < begun_.size() && !is_cut_short(); ++place) {
    if (begun_[place]) continue;
    const Job job = job_at(place);
    const auto listed = context_.suite.expectations().reason_to_skip(job.subtest);
    const auto reason = listed ? listed : plan_.obstacle_to(job.subtest);
    if (!reason) {
      jobs.push_back(job);
      continue;
    }
    ResultBuilder skipped(job);
    skipped.finish({.skipped = true, .skip_reason = *reason});
    results::Result result = skipped.take();
    if (!listed) judge(job, result);
    begun_[place] = true;
    context_.log.add(result);
  }
  return jobs;
}

void DeviceRun::judge(const Job& job, results::Result& result) const {
  context_.suite.expectations().judge(result);
  if (is_failure(result.status) || is_unexpected(result))
    result.rerun = results::shell_command(rerun_words(context_.request.command[0], options_, job));
  if (is_failure(result.status))
    result.reproduce = reproducer_commands(context_.request.command[0], options_, job, result.status);
}

void DeviceRun::conclude(Doubt outcome) {
  if (options_.retries == 0 || !is_failure(outcome.result.status) || !is_unexpected(outcome.result))
    return context_.log.add(outcome.result);
  context_.log.add(results::Attempt{outcome.result});
  doubts_.push_back(std::move(outcome));
}

// Returns only if the device answers again. If not, `last` gets its result now, or a resumed run would start
// with the sub-test that takes the device down.
void DeviceRun::revive_device(const Job& job, results::Result& last, const std::string& problem) {
  const Revival revival = revive(*job.setting, options_,
                                 fmt::format("the device stopped answering after {} ({})", last.id, problem));
  last.warnings.push_back(revival.story);
  if (revival.answers) return;
  context_.log.add(last);
  throw DeviceLost(farewell(*job.setting, revival.story));
}

// Returns only if the device answers again. One that goes again before any result would do so for ever.
void DeviceRun::bring_device_back(const Setting& setting, const DeviceMissing& missing) {
  if (comeback_) throw std::runtime_error(farewell(setting, *comeback_ + "; then it went away again"));
  const Revival revival = revive(setting, options_, missing.what());
  if (!revival.answers) throw std::runtime_error(farewell(setting, revival.story));
  comeback_ = revival.story;
}

void DeviceRun::note_comeback(results::Result& next) {
  if (const auto story = std::exchange(comeback_, std::nullopt))
    next.warnings.push_back("before this, " + *story);
}

std::string DeviceRun::farewell(const Setting& setting, const std::string& story) const {
  return fmt::format("stopped testing {}: {}\nWhen it is back: {}", plan_.device().name, story,
                     results::shell_command({context_.request.command[0], "--resume", setting.run_folder}));
}

}  // namespace ocltst::runner
