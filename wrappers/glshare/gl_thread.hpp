#pragma once

#include <functional>
#include <memory>
#include <thread>

#include "share_group.hpp"

namespace ocltst::glshare {

// A thread with a GL context in the program's share group. Every copy to or from GL happens here: the
// program's thread must not block, and a driver's callback thread has no GL context.
class GlThread {
 public:
  // Throws Refusal if the group cannot be joined.
  explicit GlThread(const ShareGroup& group);
  // Waits until the GL context is gone, so that the program may then close its display.
  ~GlThread();

  void post(std::function<void()> task);
  // Waits for `task`, and throws what it throws.
  void run(const std::function<void()>& task);
  // Whether GL names mean the same objects on both.
  bool shares_with(GlThread& other);
  bool is_calling_thread() const { return thread_.get_id() == std::this_thread::get_id(); }

 private:
  struct Inbox;

  void stop();

  std::shared_ptr<Inbox> inbox_;
  std::thread thread_;
};

}  // namespace ocltst::glshare
