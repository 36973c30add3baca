// The writing side of the flight recorder. It runs in every call, so it takes no lock and no atomic step.
#pragma once

#include <atomic>

#include <ocltst/host/recorder.hpp>

namespace ocltst::dispatch {

// Null until the thread's first call. In a library that is opened at run time, the default model costs a
// function call for each use.
[[gnu::tls_model("initial-exec")]] inline constinit thread_local api::RecorderSlot* thread_slot = nullptr;

inline std::atomic<bool> work_was_enqueued = false;
[[gnu::tls_model("initial-exec")]] inline constinit thread_local uint64_t thread_object_calls = 0;

// Records in the file `fd`, or in private memory if it is negative. Throws std::runtime_error.
void open_recorder(int fd);
// Sets thread_slot, until the thread ends.
void claim_recorder_slot();
// Forgets finished calls, and those that an exception left in flight on this thread.
void empty_recorder();

class RecordedCall {
 public:
  RecordedCall(api::RecorderSlot& slot, uint32_t function)
      : slot_(slot), function_(function), depth_(slot.depth) {
    if (depth_ < capacity) slot.in_flight[depth_] = function;
    slot.depth = depth_ + 1;
  }

  void finish(int32_t status) const {
    slot_.finished[slot_.finished_count++ % capacity] = {function_, status};
    slot_.depth = depth_;
  }

 private:
  static constexpr uint32_t capacity = api::RecorderSlot::capacity;
  api::RecorderSlot& slot_;
  uint32_t function_;
  uint32_t depth_;
};

}  // namespace ocltst::dispatch
