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
  // The same, but also null unless the device answers that worker.
  std::unique_ptr<Worker> take_checked(const Job& job, std::optional<double> timeout_seconds);

 private:
  size_t count_;
  std::deque<std::unique_ptr<Worker>> waiting_;
};

}  // namespace ocltst::runner
