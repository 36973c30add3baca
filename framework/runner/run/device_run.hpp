#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "plan.hpp"
#include "run_log.hpp"

namespace ocltst::runner {

// What the devices of a run have in common.
struct RunContext {
  const RunRequest& request;
  const Suite& suite;
  RunLog& log;
  bool is_resumed = false;
};

// Brings each of a suite's sub-tests to exactly one result on one device.
class DeviceRun final : JobObserver {
 public:
  DeviceRun(const RunContext& context, const DevicePlan& plan);

  // For a resumed run, by places in the suite. The sub-test has its result; false if that was already known.
  bool leave_out(size_t place);
  // It was running when the machine went down, that many times.
  void suspect(size_t place, uint32_t reboots);

  // Throws a message for the user if the device stops answering while there is more to run.
  void run(std::unique_ptr<Worker> first_worker);

 private:
  // A failure that is to be tried again.
  struct Doubt {
    Job job;
    results::Result result;
    std::vector<Subtest> earlier;  // In the same worker.
  };

  void starting(const Job& job) override;
  void failed_after(const std::deque<Subtest>& earlier) override;
  void device_answered() override { has_device_answered_ = true; }
  void finished(const Job& job, results::Result result) override;
  void had_problem(const Job* last, results::Problem problem) override;
  void tick() override { context_.log.tick(); }
  bool wants_more() const override;

  Job job_at(size_t place) const;
  std::vector<Job> jobs_left();
  void run_pass(std::vector<Job> jobs, std::unique_ptr<Worker> first_worker);
  void add_rounds(std::vector<Job>& jobs);
  bool has_another_round(const Job& job, results::Result& result);
  bool is_cut_short() const;
  void judge(const Job& job, results::Result& result) const;
  void conclude(Doubt outcome);
  void retry(Doubt doubt);
  results::Result run_alone(const Job& job, uint32_t attempt, const std::vector<Subtest>& earlier = {});
  void blame_sequence(const Doubt& doubt, uint32_t attempt, results::Result& flake);
  void revive_device(const Job& job, results::Result& last, const std::string& problem);
  void bring_device_back(const Setting& setting, const DeviceMissing& missing);
  void note_comeback(results::Result& next);
  std::string farewell(const Setting& setting, const std::string& story) const;

  const RunContext& context_;
  const results::RunOptions& options_;
  const DevicePlan& plan_;
  Rules rules_;
  std::vector<bool> begun_;
  std::set<size_t> suspects_;
  std::vector<uint32_t> rounds_passed_;  // By place. Empty without -n.
  bool has_queued_rounds_ = false;
  bool must_drop_rounds_ = false;  // Of a sub-test that has its result.
  bool has_device_answered_ = false;
  std::vector<Subtest> earlier_;
  std::deque<Doubt> doubts_;
  // The crash or time-out after which the device did not answer, and how.
  std::optional<std::pair<Doubt, std::string>> outage_;
  // How a device that a worker missed came back, until it gives a result.
  std::optional<std::string> comeback_;
};

}  // namespace ocltst::runner
