#include "scheduler.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include <ocltst/process/interruption.hpp>

#include "supervisor.hpp"
#include "work_queue.hpp"

namespace ocltst::runner {
namespace {

// Its crash came first, so it takes the blame if the device is gone.
const Supervisor* first_to_doubt(const std::deque<Supervisor>& supervisors) {
  const Supervisor& first = *std::ranges::min_element(supervisors, {}, &Supervisor::doubting_since);
  return std::isfinite(first.doubting_since()) ? &first : nullptr;
}

bool may_change_doubter(const Supervisor& attended, const Supervisor* doubter) {
  return doubter == nullptr ? std::isfinite(attended.doubting_since()) : doubter == &attended;
}

void run_side_by_side(std::span<const Job> jobs, size_t workers, const Rules& rules, JobObserver& observer,
                      std::unique_ptr<Worker>& first_worker) {
  workers = std::min(workers, jobs.size());
  WorkQueue queue(jobs, workers);
  constexpr size_t workers_to_a_spare = 4;
  Spares spares(1 + workers / workers_to_a_spare);
  std::deque<Supervisor> supervisors;
  while (supervisors.size() < workers) {
    supervisors.emplace_back(rules, observer, std::exchange(first_worker, nullptr),
                             rules.has_spares ? &spares : nullptr);
  }

  const Supervisor* doubter = nullptr;
  for (std::vector<pollfd> descriptors;; descriptors.clear()) {
    for (size_t index = 0; index < workers; ++index) {
      Supervisor& supervisor = supervisors[index];
      if (observer.wants_more()) supervisor.attend(doubter != nullptr && doubter != &supervisor);
      if (may_change_doubter(supervisor, doubter)) doubter = first_to_doubt(supervisors);
      if (!observer.wants_more()) return;
      if (supervisor.is_free()) supervisor.give(queue.next_batch(index, watch_time()));
      if (supervisor.is_free()) supervisor.dismiss();
      supervisor.add_descriptors(descriptors);
    }
    if (std::ranges::none_of(supervisors, &Supervisor::has_worker)) return;
    observer.tick();
    wait_for_any(descriptors);
  }
}

}  // namespace

void run_jobs(std::vector<Job> jobs, const Rules& rules, JobObserver& observer,
              std::unique_ptr<Worker> first_worker) {
  const auto can_share = [&](const Job& job) { return rules.workers == 1 || !job.subtest.test().alone; };
  const std::span<const Job> alone = std::ranges::stable_partition(jobs, can_share);
  run_side_by_side(std::span(jobs).first(jobs.size() - alone.size()), rules.workers, rules, observer,
                   first_worker);
  run_side_by_side(alone, 1, rules, observer, first_worker);
}

}  // namespace ocltst::runner
