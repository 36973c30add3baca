#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <ocltst/campaigns/campaign_log.hpp>
#include <ocltst/runner/run/plan.hpp>

namespace ocltst::campaigns {

// One run of a sub-test. The wrappers go nearer the test than the user's, which stand for the driver.
struct Attempt {
  const runner::Subtest* subtest = nullptr;
  std::vector<std::string> wrappers;
  results::Result result;
  std::string unrepeated;  // What went wrong in a shared worker, if it did not in one of its own.
};

// Runs the sub-tests of a request again and again, under the wrappers that a campaign chooses.
class TestRig {
 public:
  // `counting_wrappers` are for the untouched runs.
  TestRig(const runner::RunRequest& request, std::vector<std::string> counting_wrappers);

  size_t subtest_count() const { return suite_.subtests().size(); }

  // Has `study` conclude on `count` sub-tests at a time, each given with its untouched run. Gives the exit
  // code.
  int conduct(size_t count,
              const std::function<std::vector<Conclusion>(std::span<const Attempt> untouched)>& study);

  // Runs attempts that may well fail. Starting a worker costs more than most sub-tests do, so those with the
  // same wrappers share workers even after a failure. An earlier one may then be to blame for what happens
  // to a later one: each whose result `is_in_doubt` gets another run, in a worker of its own.
  void run_with_faults(std::span<Attempt> attempts, const std::function<bool(const Attempt&)>& is_in_doubt,
                       std::optional<double> timeout_seconds = std::nullopt);

  std::string rerun(const runner::Subtest& subtest, const std::vector<std::string>& wrappers) const;

 private:
  // Gives those that shared a worker.
  std::vector<Attempt*> run(const std::vector<Attempt*>& attempts, const runner::Rules& rules,
                            bool outlast_failure);

  const runner::RunRequest& request_;
  std::vector<std::string> counting_wrappers_;
  runner::DeviceSurvey survey_;
  runner::Suite suite_;
  runner::DevicePlan plan_;
  CampaignLog log_;
};

// With a campaign's wrappers before the user's.
results::RunOptions with_wrappers(results::RunOptions options, const std::vector<std::string>& wrappers);

// A conclusion that starts as the untouched run's result, less what that run noted and wrote.
Conclusion conclusion_from(const results::Result& untouched);

// How long a run with a fault is given, if the user has not said, when the untouched one took `seconds`.
double patience_after(double seconds);

}  // namespace ocltst::campaigns
