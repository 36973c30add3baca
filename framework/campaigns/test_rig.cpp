#include <algorithm>
#include <map>
#include <tuple>

#include <ocltst/campaigns/test_rig.hpp>
#include <ocltst/host/note_codes.hpp>
#include <ocltst/results/shell_command.hpp>
#include <ocltst/runner/run/run.hpp>
#include <ocltst/runner/schedule/rerun.hpp>
#include <ocltst/runner/schedule/result_builder.hpp>
#include <ocltst/runner/schedule/scheduler.hpp>

namespace ocltst::campaigns {
namespace {

// Hands each job's result to its attempt.
class AttemptCollector final : public runner::JobObserver {
 public:
  AttemptCollector(CampaignLog& log, bool has_faults) : log_(log), has_faults_(has_faults) {}

  void expect(const runner::Job& job, Attempt& attempt) { attempts_[key_of(job)] = &attempt; }

  void finished(const runner::Job& job, results::Result result) override {
    attempts_.at(key_of(job))->result = std::move(result);
  }

  void had_problem(const runner::Job* last, results::Problem problem) override {
    if (!last || !has_faults_) return log_.add(problem);
    results::Result& result = attempts_.at(key_of(*last))->result;
    result.status = results::Status::crash;
    result.message = std::move(problem.message);
    result.death = std::move(problem.death);
    result.statements.push_back({.is_failure = true, .text = result.message});
  }

  void tick() override { log_.tick(); }

 private:
  using Key = std::tuple<const runner::Setting*, const runner::Module*, uint32_t, uint32_t>;

  static Key key_of(const runner::Job& job) {
    return {job.setting, job.subtest.module, job.subtest.test_index, job.subtest.number};
  }

  CampaignLog& log_;
  bool has_faults_;
  std::map<Key, Attempt*> attempts_;
};

std::vector<Attempt*> addresses_of(std::span<Attempt> attempts) {
  std::vector<Attempt*> addresses;
  for (Attempt& attempt : attempts) addresses.push_back(&attempt);
  return addresses;
}

}  // namespace

TestRig::TestRig(const runner::RunRequest& request, std::vector<std::string> counting_wrappers)
    : request_(request),
      counting_wrappers_(std::move(counting_wrappers)),
      survey_(runner::configuration_of(with_wrappers(request.options, counting_wrappers_)),
              request.options.timeout_seconds),
      suite_(request),
      plan_(survey_.choose(request.device), suite_, request.options),
      log_(request.out, runner::header_of(request, suite_, {plan_.device()}, survey_.platforms().loader)) {
  plan_.write_files_to(log_.scratch_folder(), "files");
}

int TestRig::conduct(size_t count,
                     const std::function<std::vector<Conclusion>(std::span<const Attempt>)>& study) {
  const int exit_code = log_.record([&] {
    for (std::span rest = suite_.subtests();
         !rest.empty() && !(request_.options.fail_fast && log_.has_failure());) {
      std::vector<Attempt> untouched;
      for (; !rest.empty() && untouched.size() < count; rest = rest.subspan(1))
        untouched.push_back({rest.data(), counting_wrappers_});
      run(addresses_of(untouched), runner::rules_of(request_.options), false);
      for (Conclusion& conclusion : study(untouched)) log_.add(std::move(conclusion));
    }
  });
  return suite_.problems().empty() ? exit_code : runner::exit_could_not_do_job;
}

void TestRig::run_with_faults(std::span<Attempt> attempts,
                              const std::function<bool(const Attempt&)>& is_in_doubt,
                              std::optional<double> timeout_seconds) {
  runner::Rules rules = runner::rules_of(request_.options);
  if (!rules.timeout_seconds) rules.timeout_seconds = timeout_seconds;
  std::vector<Attempt*> doubted = run(addresses_of(attempts), rules, !rules.isolate);
  std::erase_if(doubted, [&](const Attempt* attempt) { return !is_in_doubt(*attempt); });
  std::vector<std::string> first_messages;
  first_messages.reserve(doubted.size());
  for (const Attempt* attempt : doubted) first_messages.push_back(attempt->result.message);

  rules.isolate = true;
  run(doubted, rules, false);
  for (size_t i = 0; i < doubted.size(); ++i) {
    if (is_in_doubt(*doubted[i])) continue;
    doubted[i]->unrepeated = "with " + doubted[i]->wrappers.back() +
                             ", in a shared worker but not in its own: " + first_messages[i];
  }
}

std::vector<Attempt*> TestRig::run(const std::vector<Attempt*>& attempts, const runner::Rules& rules,
                                   bool outlast_failure) {
  struct Group {
    runner::Setting setting;
    std::vector<Attempt*> attempts;
  };
  std::map<std::pair<const runner::Setting*, std::vector<std::string>>, Group> groups;
  for (Attempt* attempt : attempts) {
    groups[{&plan_.setting_of(*attempt->subtest), attempt->wrappers}].attempts.push_back(attempt);
  }

  AttemptCollector collector(log_, outlast_failure);
  std::vector<runner::Job> jobs;
  std::vector<Attempt*> shared;
  for (auto& [key, group] : groups) {
    group.setting = *key.first;
    protocol::Configure& configuration = group.setting.configuration;
    configuration.wrappers.insert(configuration.wrappers.begin(), key.second.begin(), key.second.end());
    configuration.outlasts_failure = outlast_failure;
    for (Attempt* attempt : group.attempts) {
      const runner::Job job{*attempt->subtest, &group.setting};
      if (const auto obstacle = plan_.obstacle_to(job.subtest)) {
        runner::ResultBuilder skipped(job);
        skipped.finish({.skipped = true, .skip_reason = *obstacle});
        attempt->result = skipped.take();
        continue;
      }
      collector.expect(job, *attempt);
      jobs.push_back(job);
      if (!rules.isolate && group.attempts.size() > 1) shared.push_back(attempt);
    }
  }
  runner::run_jobs(std::move(jobs), rules, collector, survey_.release_worker());
  log_.clear_scratch();
  return shared;
}

std::string TestRig::rerun(const runner::Subtest& subtest, const std::vector<std::string>& wrappers) const {
  const auto options = with_wrappers(request_.options, wrappers);
  return results::shell_command(
      runner::rerun_words(request_.command[0], options, {subtest, &plan_.setting_of(subtest)}));
}

results::RunOptions with_wrappers(results::RunOptions options, const std::vector<std::string>& wrappers) {
  options.wrappers.insert(options.wrappers.begin(), wrappers.begin(), wrappers.end());
  return options;
}

Conclusion conclusion_from(const results::Result& untouched) {
  Conclusion conclusion{untouched};
  conclusion.skips_untouched = untouched.status == results::Status::skip;
  conclusion.result.notes.clear();
  std::erase_if(conclusion.result.codes,
                [](const results::Code& said) { return said.code == api::codes::counted; });
  conclusion.result.attachments.clear();
  conclusion.result.measurements.clear();
  if (!is_failure(untouched.status)) {
    conclusion.result.warnings.clear();
    conclusion.result.output.clear();
  }
  return conclusion;
}

double patience_after(double seconds) {
  constexpr double shortest = 10;
  return std::max(shortest, 10 * seconds);
}

}  // namespace ocltst::campaigns
