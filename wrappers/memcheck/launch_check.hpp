// Decides how one launch is checked, and does so around the program's own call.
#pragma once

#include "hold.hpp"
#include "screening.hpp"
#include "state.hpp"

namespace ocltst::memcheck {

class LaunchCheck {
 public:
  // It asks the driver about the kernel.
  LaunchCheck(State& state, const api::Call& call, Origin& origin, QueuePtr queue);

  // These three with the state's lock.
  bool may_wait_for_host() const;
  std::vector<Use> uses() const;
  void plan(const Timing& timing);

  // Before and after the program's call. `event` is null if that failed.
  bool wants_event() const { return screening_.has_value(); }
  void before();
  void after(cl_event event, bool has_succeeded);

  // Whether it is to be checked after the call, by `resume`. The second takes the state's lock to be held.
  bool is_put_off() const { return hold_.has_value(); }
  bool is_let_go() const { return !clock_->is_held(); }
  void resume(bool gives_up);

  // Null unless the launch was run on copies.
  const Aftermath* aftermath_of(const Use& use) const;
  const SnapshotPtr& snapshot() const { return snapshot_; }
  // Whether it may use allocations besides its arguments, or any memory at all.
  bool follows_pointers() const { return follows_pointers_; }
  bool is_unknown() const { return !kernel_; }
  // Another thread may have changed the memory while it was compared.
  void note_disturbance();

 private:
  void refuse_what_cannot_be_repeated() const;
  bool is_for_screening(const Timing& timing) const;
  bool is_held() const;
  void await(cl_event event) const;
  void await_turn() const;
  void refuse_stored_pointers();
  void rehearse();
  void attempt(void (LaunchCheck::*step)());
  void run_before();
  void run_after();
  void run_when_let_go();
  void report_obstacle();

  State& state_;
  const api::Call& call_;  // Not for `resume`.
  QueuePtr queue_;
  std::shared_ptr<Kernel> kernel_;
  Launch launch_;
  std::string obstacle_;
  bool follows_pointers_ = false;
  bool is_screened_ = false;
  bool is_first_ = false;
  uint64_t number_ = 0;  // In its queue.
  bool is_at_front_ = false;
  std::optional<Clock> clock_;  // If user events hold it back, and it can wait for a check.
  std::optional<Hold> hold_;
  cl_event event_ = nullptr;
  std::shared_ptr<Workshop> workshop_;
  std::unique_lock<std::mutex> turn_;
  std::optional<Screening> screening_;
  SnapshotPtr snapshot_;
  std::vector<Aftermath> aftermaths_;
};

}  // namespace ocltst::memcheck
