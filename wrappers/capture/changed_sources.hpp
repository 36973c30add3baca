// Marks the commands whose data the host changed too early. The capture holds the bytes from before that, so
// a replay has no other way to know.
#pragma once

#include <ocltst/common/sent_memory/sent_memory.hpp>

#include "addresses.hpp"

namespace ocltst::capture {

// For any thread.
class ChangedSources {
 public:
  explicit ChangedSources(const Addresses& addresses);

  void before(CapturedCall& captured);
  void after(const CapturedCall& captured);
  void before_callback(const api::Call& callback, trace::Stream& stream);
  void abandon() { sent_.abandon(); }

 private:
  void store(trace::Stream& stream);

  common::SentMemory sent_;
  std::mutex mutex_;
  std::vector<trace::CallId> changed_;
  std::atomic<bool> has_changed_ = false;
};

}  // namespace ocltst::capture
