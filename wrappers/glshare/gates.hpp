#pragma once

#include <CL/cl_icd.h>

#include <condition_variable>
#include <list>
#include <mutex>
#include <set>
#include <span>
#include <thread>
#include <unordered_map>

#include <ocltst/api/call.hpp>

namespace ocltst::glshare {

// cl_khr_gl_event orders a release before the thread's later GL commands, which only waiting can do. Behind a
// gate, a user event that is unset, the wait might never end. So this follows which commands are behind one.
class Gates {
 public:
  void add(cl_event gate);
  // After any call.
  void follow(const api::Call& call);

  // Waits for a release. If it is behind a gate that no other thread opens, `open` waits instead.
  void await(cl_command_queue queue, std::span<const cl_event> wait_list, cl_event released);
  // clSetUserEventStatus.
  cl_int open(cl_event gate, cl_int status);

 private:
  using Set = std::set<cl_event>;

  struct HeldRelease {
    cl_event event;
    Set gates;
    std::thread::id thread = std::this_thread::get_id();
    bool has_failed = false;  // Some drivers never end such a command.
    bool is_put_off = false;  // Its thread has gone on, and this holds a reference to the event.
  };

  Set before(cl_command_queue queue, std::span<const cl_event> wait_list) const;

  std::mutex mutex_;
  std::condition_variable opened_;
  // For events and queues. Every queue counts as in order, since a driver may run it so.
  std::unordered_map<const void*, Set> behind_;
  std::list<HeldRelease> releases_;
};

}  // namespace ocltst::glshare
