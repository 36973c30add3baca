#include "thread_runner.hpp"

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

namespace ocltst::replay {
namespace {

class ThreadRunner {
 public:
  ThreadRunner(const ThreadPlan& plan, size_t step_count, const std::function<void(Index)>& run)
      : plan_(plan), run_(run), has_ended_(step_count) {}

  void run_thread(const std::vector<Index>& steps) {
    for (const Index step : steps) {
      wait_for_turn(step);
      run_(step);
      const std::lock_guard lock(mutex_);
      has_ended_[step] = true;
      const auto [first, last] = waiters_.equal_range(step);
      for (auto waiter = first; waiter != last; ++waiter) waiter->second->notify_one();
    }
  }

  void run_other_threads(const std::function<void(const std::string&)>& give_up) {
    std::list<std::pair<Index, std::jthread>> started;  // Each with its last step.
    for (size_t thread = 1; thread < plan_.threads.size(); ++thread) {
      const std::vector<Index>& steps = plan_.threads[thread];
      wait_for_turn(steps.front());
      started.remove_if([&](const auto& one) { return has_ended(one.first); });
      try {
        started.emplace_back(steps.back(), [this, &steps] { run_thread(steps); });
      } catch (const std::system_error& error) {
        give_up(std::string("the replay cannot start a thread: ") + error.what());
      }
    }
  }

 private:
  bool has_ended(Index step) {
    const std::lock_guard lock(mutex_);
    return has_ended_[step];
  }

  void wait_for_turn(Index step) {
    const auto waits = plan_.waits.find(step);
    if (waits == plan_.waits.end()) return;
    std::unique_lock lock(mutex_);
    std::condition_variable ended;
    for (const Index other : waits->second) {
      const auto waiter = waiters_.emplace(other, &ended);
      ended.wait(lock, [&] { return has_ended_[other]; });
      waiters_.erase(waiter);
    }
  }

  const ThreadPlan& plan_;
  const std::function<void(Index)>& run_;
  std::mutex mutex_;  // For the next two.
  std::vector<bool> has_ended_;
  std::multimap<Index, std::condition_variable*> waiters_;  // By the step that each waits for.
};

}  // namespace

void run_on_threads(const ThreadPlan& plan, size_t step_count, const std::function<void(Index)>& run,
                    const std::function<void(const std::string& why)>& give_up) {
  ThreadRunner runner(plan, step_count, run);
  std::jthread starter;
  if (plan.threads.size() > 1) starter = std::jthread([&] { runner.run_other_threads(give_up); });
  runner.run_thread(plan.threads[0]);
}

}  // namespace ocltst::replay
