#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include <ocltst/protocol/messages.hpp>
#include <ocltst/results/records.hpp>
#include <ocltst/runner/selection/selection.hpp>

namespace ocltst::runner {

// Where and how sub-tests run. A worker serves one setting for its whole life, and only the params may
// change.
struct Setting {
  results::Device device;
  protocol::Configure configuration;
  uint64_t seed = 1;
  protocol::GlKind gl = protocol::GlKind::none;
  std::vector<std::string> emulated;
  std::string run_folder;
  std::string files_folder;  // Relative to the run folder.

  protocol::DeviceAddress address() const {
    return {device.platform_number, device.platform_key, device.key};
  }
};

struct Job {
  Subtest subtest;
  const Setting* setting = nullptr;
  size_t place = 0;  // For the observer's own use.
};

struct Rules {
  uint32_t workers = 1;
  bool isolate = false;
  std::optional<double> timeout_seconds;  // Replaces each test's own.
  bool one_at_a_time = false;             // No batches, so that `starting` is called for every job.
  bool has_spares = false;
};

class JobObserver {
 public:
  // Before a worker is given this job, and perhaps some that follow it.
  virtual void starting(const Job& /*job*/) {}
  // Just before `finished` for a failure: what its worker had run, or the last few thousand of them.
  virtual void failed_after(const std::deque<Subtest>& /*earlier*/) {}
  // Just before `finished` for a crash or a time-out, if another worker has since used the device.
  virtual void device_answered() {}
  // Once for each job, while `wants_more`.
  virtual void finished(const Job& job, results::Result result) = 0;
  // `last` is the last job of the worker that had the problem, if it had any.
  virtual void had_problem(const Job* last, results::Problem problem) = 0;
  // Several times a second.
  virtual void tick() {}
  // Once this is false, jobs that have not finished are dropped.
  virtual bool wants_more() const { return true; }

 protected:
  ~JobObserver() = default;
};

}  // namespace ocltst::runner
