// The flight recorder: each thread's current and last calls, in memory that outlives the process.
// Writer and reader come from one build. Memory of zeros is an empty recorder.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace ocltst::api {

struct FinishedCall {
  // The status of a call that returned null and had no errcode_ret.
  static constexpr int32_t returned_null = INT32_MIN;

  uint32_t function;  // Its id in the table.
  int32_t status;
};

// Written by one thread, on cache lines of its own.
struct alignas(64) RecorderSlot {
  static constexpr uint32_t capacity = 8;

  int32_t thread_id;  // 0 while the slot is free.
  uint32_t depth;     // Of calls in flight. Those past the capacity are not named.
  uint64_t finished_count;
  uint32_t in_flight[capacity];
  FinishedCall finished[capacity];  // A ring.
};

// Threads beyond this many at one time go unrecorded.
inline constexpr size_t recorder_slots = 512;
inline constexpr size_t recorder_size = recorder_slots * sizeof(RecorderSlot);

struct ThreadCalls {
  int thread_id = 0;
  std::vector<std::string> in_flight;  // Outermost first; several when called from a callback.
  std::vector<std::string> finished;   // Oldest first: "clFinish", "clCreateBuffer -> CL_INVALID_VALUE".
};

// The threads that had not ended and had made a call. `memory` is recorder_size bytes, of any content.
std::vector<ThreadCalls> read_recorder(const void* memory);

}  // namespace ocltst::api
