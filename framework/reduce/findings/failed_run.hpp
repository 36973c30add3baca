// The failures of a finished run, and the means to run them again.
#pragma once

#include <map>

#include <ocltst/results/causes.hpp>

#include "bench.hpp"

namespace ocltst::findings {

// A sub-test that may give its cause's reproducer.
struct Lead {
  const results::Result* result;
  runner::Subtest subtest;                      // Of no module, if that no longer has it.
  std::vector<std::filesystem::path> captures;  // That the run has.
};

class FailedRun {
 public:
  // Goes to the run's own working folder. Throws a message for the user.
  FailedRun(const std::filesystem::path& folder, const std::vector<runner::Entry>& select,
            const std::vector<runner::Entry>& avoid);
  FailedRun(const FailedRun&) = delete;
  FailedRun& operator=(const FailedRun&) = delete;

  std::vector<const results::Cause*> causes() const { return causes_.by_severity(); }
  // A few, the most promising first.
  std::vector<Lead> leads_of(const results::Cause& cause) const;
  // Throws Obstacle if the device is not here.
  const Bench& bench_of(const results::Result& result) const;
  const results::RunOptions& options() const { return options_; }
  // What the run lacks, if anything.
  const std::optional<std::string>& gap() const { return gap_; }

 private:
  void find_subtests(const std::vector<runner::Entry>& select, const std::vector<runner::Entry>& avoid);
  void find_devices(const std::vector<results::Device>& devices);

  std::filesystem::path folder_;
  results::RunOptions options_;
  std::optional<std::string> gap_;
  std::multimap<std::string, results::Result> failures_;  // By id.
  runner::Catalogue catalogue_;
  std::map<std::string, runner::Subtest> subtests_;
  results::Causes causes_;
  std::map<std::string, Bench> benches_;  // By the device's name, as the next.
  std::map<std::string, std::string> absences_;
};

// Those among the files of a result, the largest first.
std::vector<std::filesystem::path> captures_of(const results::Result& result,
                                               const std::filesystem::path& run_folder);

}  // namespace ocltst::findings
