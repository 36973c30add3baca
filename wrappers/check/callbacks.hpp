// Follows the program's callbacks: each may use the object that it is given, and may release others.
#pragma once

#include <deque>

#include "ledger.hpp"

namespace ocltst::check {

struct State;

class Callbacks {
 public:
  struct Callback;

  // Puts a stand-in in the place of the call's callback, and keeps `subject` alive until that has run. A
  // subject that the call is yet to return enters the ledger if the callback comes first. Null if the call
  // has no callback whose row makes it one about an object.
  std::shared_ptr<Callback> follow(State& state, api::Call& call, ObjectPtr subject);

  // It has run, or will not.
  void finish(const std::shared_ptr<Callback>& callback);

  void begin_subtest();
  size_t awaited() const { return awaited_; }
  bool were_used() const { return were_used_; }

 private:
  // Kept for a while, so that a driver which calls one twice, or after an error, still reaches the program.
  std::deque<std::shared_ptr<Callback>> finished_;
  std::vector<std::shared_ptr<Callback>> lasting_;  // An extension's may come any number of times.
  uint64_t subtest_ = 0;
  size_t awaited_ = 0;
  bool were_used_ = false;
};

}  // namespace ocltst::check
