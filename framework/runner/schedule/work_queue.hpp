#pragma once

#include <deque>
#include <span>
#include <vector>

#include "job.hpp"

namespace ocltst::runner {

// Shares jobs among workers. Each worker stays with one module for as long as it can, since it keeps that
// module's context and programs; one with nothing left takes half of what another has.
class WorkQueue {
 public:
  WorkQueue(std::span<const Job> jobs, size_t workers);

  // The worker's next batch, of one test and one setting. Empty when all jobs have been handed out.
  std::span<const Job> next_batch(size_t worker, double now);

 private:
  struct Lane {
    std::span<const Job> jobs;
    size_t batch_size = 1;
    double handed_out_at = 0;
  };

  std::span<const Job> find_work();

  std::deque<std::span<const Job>> unclaimed_;
  std::vector<Lane> lanes_;
};

}  // namespace ocltst::runner
