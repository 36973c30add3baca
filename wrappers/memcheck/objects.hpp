// Follows the calls that make, change, retain and release the program's objects.
#pragma once

#include "state.hpp"

namespace ocltst::memcheck {

// In the place of call.proceed(), for a call that is no command.
void proceed_and_follow(State& state, api::Call& call, const Origin& origin);

// The objects that a call retains or releases. They are looked up before it, since the driver may give a
// handle to another thread at once.
class Lifetimes {
 public:
  Lifetimes(State& state, const api::Call& call);
  // If the call has succeeded.
  void apply() const;

 private:
  template <typename Object, typename Release>
  void add(const std::shared_ptr<Object>& object, bool is_retained, Release release);
  void look_up(const api::Parameter& parameter, api::Word handle);

  State& state_;
  std::vector<std::function<void()>> changes_;
  std::vector<std::shared_ptr<Workshop>> workshops_;
};

}  // namespace ocltst::memcheck
