#pragma once

#include <deque>
#include <memory>

#include <ocltst/process/worker.hpp>

#include "job.hpp"

namespace ocltst::runner {

// Workers that load the driver before they are needed, which takes a GPU's a good part of a second. A run
// that loses no worker starts none.
class Spares {
 public:
  explicit Spares(size_t count) : count_(count) {}

  // A worker for `job`, in place of one that is lost. Null where no spare may stand in.
  std::unique_ptr<Worker> take(const Job& job);
  // For when they may have met a device that was down.
  void dismiss() { waiting_.clear(); }

 private:
  size_t count_;
  std::deque<std::unique_ptr<Worker>> waiting_;
};

}  // namespace ocltst::runner
