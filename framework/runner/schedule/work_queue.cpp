#include "work_queue.hpp"

#include <algorithm>
#include <utility>

namespace ocltst::runner {
namespace {

// Removes from the front of `jobs` up to `most` that are alike.
template <typename Alike>
std::span<const Job> take_alike(std::span<const Job>& jobs, size_t most, Alike alike) {
  const auto front = jobs.first(std::min(most, jobs.size()));
  const auto end = std::ranges::find_if(front, [&](const Job& job) { return !alike(front.front(), job); });
  jobs = jobs.subspan(end - front.begin());
  return {front.begin(), end};
}

}  // namespace

WorkQueue::WorkQueue(std::span<const Job> jobs, size_t workers) : lanes_(workers) {
  const auto same_worker_state = [](const Job& left, const Job& right) {
    return left.subtest.module == right.subtest.module && left.setting == right.setting;
  };
  while (!jobs.empty()) unclaimed_.push_back(take_alike(jobs, jobs.size(), same_worker_state));
}

std::span<const Job> WorkQueue::next_batch(size_t worker, double now) {
  // Batches grow while they are quick, to spread the cost of a round trip, yet stay short enough to share.
  constexpr double quick_seconds = 0.01;
  constexpr size_t largest_batch = 2048;
  Lane& lane = lanes_[worker];
  if (lane.jobs.empty()) lane = {find_work()};
  if (now - std::exchange(lane.handed_out_at, now) > quick_seconds)
    lane.batch_size = (lane.batch_size + 3) / 4;

  const auto same_test = [](const Job& left, const Job& right) {
    return left.subtest.test_index == right.subtest.test_index;
  };
  const auto batch = take_alike(lane.jobs, lane.batch_size, same_test);
  const bool test_goes_on = !lane.jobs.empty() && same_test(batch.front(), lane.jobs.front());
  lane.batch_size = test_goes_on ? std::min(lane.batch_size * 2, largest_batch) : 1;
  return batch;
}

std::span<const Job> WorkQueue::find_work() {
  if (!unclaimed_.empty()) {
    const auto jobs = unclaimed_.front();
    unclaimed_.pop_front();
    return jobs;
  }
  auto& longest =
      std::ranges::max_element(lanes_, {}, [](const Lane& lane) { return lane.jobs.size(); })->jobs;
  const auto taken = longest.subspan(longest.size() / 2);
  longest = longest.first(longest.size() / 2);
  return taken;
}

}  // namespace ocltst::runner
