// Waits for each command, unless the program has yet to do what the command waits for.
#pragma once

#include <atomic>

#include <ocltst/api/wrapper.hpp>
#include <ocltst/common/gates.hpp>

namespace ocltst::override {

class Finisher {
 public:
  void begin();
  // For every call, since it has to know when a callback runs.
  void watch_callbacks(api::Call& call);
  void proceed(api::Call& call);

 private:
  void proceed_with_command(api::Call& command);

  common::Gates gates_;
  std::atomic<bool> has_unwatched_callback_ = false;
  std::atomic<bool> has_told_ = false;
};

}  // namespace ocltst::override
