#pragma once

#include <filesystem>
#include <functional>

#include <ocltst/runner/run/plan.hpp>

#include "case.hpp"
#include "fuzz_log.hpp"
#include "worker_pool.hpp"

namespace ocltst::fuzz {

// Runs cases on the device of a request, as many at once as it has workers.
class CaseRig {
 public:
  enum class Purpose {
    search,
    reduce,        // Also brings the reproducer.
    reduce_crash,  // The same, and no worker outlasts a failure, which may make the next case crash.
    confirm,       // As `reduce`, in a worker of its own.
  };

  CaseRig(const runner::RunRequest& request, const runner::Setting& setting, FuzzLog& log);

  bool has_room() const { return pool_.has_room(); }
  bool is_busy() const { return pool_.is_busy(); }
  // There must be room. `finished` starts nothing.
  void start(CaseName name, Purpose purpose, double timeout_seconds, std::function<void(CaseRun)> finished);
  // Returns once something has finished, or after a moment.
  void attend();

  // What the other workers are given while `run_alone` waits. It fills as much room as it likes.
  void fill_room_with(std::function<void()> filler) { filler_ = std::move(filler); }
  results::Result run_alone(const runner::Subtest& subtest, double timeout_seconds);

  // For a new case, and for one that may only have been slow.
  double timeout_seconds() const;
  double long_timeout_seconds() const;
  // Throws unless the device answers, since what fails on a lost device is no finding.
  void require_device() const;

  std::string rerun(const CaseName& name) const;
  const runner::Setting& setting() const { return setting_; }
  const results::RunOptions& options() const { return request_.options; }
  const std::filesystem::path& scratch_folder() const { return log_.scratch_folder(); }

 private:
  const runner::RunRequest& request_;
  const runner::Setting& setting_;
  FuzzLog& log_;
  WorkerPool pool_;
  std::function<void()> filler_;
};

}  // namespace ocltst::fuzz
