// The part of DeviceRun that repeats sub-tests for -n, each until it does not pass.
#include <fmt/core.h>

#include "device_run.hpp"

namespace ocltst::runner {

// The first round runs by itself, and sorts out what always fails or skips. The others are queued together,
// so that they meet in one worker whatever the earlier ones left behind.
void DeviceRun::add_rounds(std::vector<Job>& jobs) {
  must_drop_rounds_ = false;
  has_queued_rounds_ = options_.rounds > 1 && std::ranges::all_of(jobs, [&](const Job& job) {
                         return rounds_passed_[job.place] > 0;
                       });
  if (!has_queued_rounds_) return;
  constexpr size_t longest_queue = 100'000;
  const size_t count = jobs.size();
  for (uint32_t ahead = 1; ahead < options_.rounds && jobs.size() < longest_queue; ++ahead) {
    for (size_t index = 0; index < count; ++index) {
      if (rounds_passed_[jobs[index].place] + ahead < options_.rounds) jobs.push_back(jobs[index]);
    }
  }
}

bool DeviceRun::has_another_round(const Job& job, results::Result& result) {
  if (options_.rounds <= 1) return false;
  uint32_t& passed = rounds_passed_[job.place];
  if (result.status == results::Status::pass) return ++passed < options_.rounds;
  result.notes.push_back(fmt::format("in round {} of {}", passed + 1, options_.rounds));
  must_drop_rounds_ = has_queued_rounds_;
  return false;
}

}  // namespace ocltst::runner
