#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <ocltst/process/worker.hpp>

#include "job.hpp"

namespace ocltst::runner {

// Asks a worker that has run no sub-test whether the device answers, while other workers go on.
class DeviceCheck {
 public:
  DeviceCheck(std::unique_ptr<Worker> worker, const Setting& setting, std::optional<double> timeout_seconds);

  void add_descriptors(std::vector<pollfd>& descriptors) const;
  // Returns whether it is over.
  bool attend();
  // Once it is over: the worker, or null if the device did not answer it.
  std::unique_ptr<Worker> take_worker() { return std::move(worker_); }

 private:
  std::unique_ptr<Worker> worker_;
  double began_ = watch_time();
  double seconds_allowed_;
  bool has_answered_ = false;
};

}  // namespace ocltst::runner
