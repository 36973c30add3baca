// Which queues wait for what the program has yet to do: set a user event, or signal a semaphore. To wait for
// such a queue on the program's behalf would be a deadlock.
#pragma once

#include <CL/cl_icd.h>

#include <atomic>
#include <map>
#include <mutex>
#include <set>

#include <ocltst/api/call.hpp>

namespace ocltst::common {

// That of a command; 0 if it names none.
api::Word queue_of(const api::Call& call);

// Those that the events of a command's wait list belong to. A user event stands for itself.
std::vector<api::Word> awaited_queues(const api::Call& call, const cl_icd_dispatch& driver);

inline bool opens_gate(const api::Function& function) {
  return function.does(api::Effect::opens_gate) || function.does(api::Effect::signals);
}

// For any thread.
class Gates {
 public:
  // After any call that has succeeded.
  void follow(const api::Call& call, const cl_icd_dispatch& driver);
  bool hold(api::Word queue) const;
  // Counts the calls that have begun to open one.
  uint64_t openings() const { return openings_; }
  void note_opening() { ++openings_; }
  void clear();

 private:
  void inherit(api::Word heir, api::Word from);
  // What it held is held by the gates of `next` instead.
  void open(api::Word gate, api::Word next = 0);
  void follow_command(const api::Call& call, const cl_icd_dispatch& driver);

  mutable std::mutex mutex_;
  std::map<api::Word, std::set<api::Word>> closed_;  // By the queue, semaphore or user event that they hold.
  std::map<api::Word, int> signals_;                 // By semaphore, less its waits.
  std::atomic<uint64_t> openings_ = 0;
};

}  // namespace ocltst::common
