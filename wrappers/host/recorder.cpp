#include "recorder.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include <ocltst/api/names.hpp>
#include <ocltst/api/table.hpp>

namespace ocltst::api {
namespace {

std::string recorded_name(uint32_t id) {
  try {
    return functions().at(id).name;
  } catch (const std::exception&) {  // A damaged id, or a vendor's rows that cannot be read.
    return "unknown function " + std::to_string(id);
  }
}

std::string describe(const FinishedCall& call) {
  if (call.status == 0) return recorded_name(call.function);
  return recorded_name(call.function) + " -> " +
         (call.status == FinishedCall::returned_null ? "NULL" : error_name(call.status));
}

}  // namespace

std::vector<ThreadCalls> read_recorder(const void* memory) {
  constexpr uint32_t capacity = RecorderSlot::capacity;
  std::vector<ThreadCalls> threads;
  for (size_t index = 0; index < recorder_slots; ++index) {
    RecorderSlot slot;
    std::memcpy(&slot, static_cast<const char*>(memory) + index * sizeof slot, sizeof slot);
    if (slot.thread_id <= 0 || (slot.depth == 0 && slot.finished_count == 0)) continue;
    ThreadCalls& calls = threads.emplace_back();
    calls.thread_id = slot.thread_id;
    for (uint32_t level = 0; level < std::min(slot.depth, capacity); ++level) {
      calls.in_flight.push_back(recorded_name(slot.in_flight[level]));
    }
    for (uint64_t age = std::min<uint64_t>(slot.finished_count, capacity); age > 0; --age) {
      calls.finished.push_back(describe(slot.finished[(slot.finished_count - age) % capacity]));
    }
  }
  return threads;
}

}  // namespace ocltst::api
