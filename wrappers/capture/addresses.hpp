// The addresses that mean something to a device: those in SVM and USM, and those that buffers give out. They
// are others in a replay, so data that holds one cannot be replayed as it is.
#pragma once

#include <atomic>

#include <ocltst/common/allocations.hpp>

#include "captured_call.hpp"

namespace ocltst::capture {

// For any thread.
class Addresses {
 public:
  // Makes a call that allocates or frees.
  void follow_allocations(api::Call& call);
  // After any call that has succeeded.
  void follow_buffers(const api::Call& call);

  std::optional<common::Allocation> allocation_at(api::Word address) const {
    return allocations_.find(address);
  }

  bool are_in(std::string_view bytes) const;

  // Attaches data, and says so if there is such an address in it.
  void attach(trace::Stream& stream, trace::CallId call, Role role, size_t position,
              std::string_view bytes) const;

 private:
  void widen(api::Word start, uint64_t size);
  bool is_known(api::Word address) const;

  common::Allocations allocations_;
  mutable std::mutex mutex_;
  common::RangeMap<api::Word> in_buffers_;  // Each has its buffer.
  // Around all that there have been, so that most words need no search.
  std::atomic<api::Word> lowest_ = UINT64_MAX;
  std::atomic<api::Word> highest_ = 0;
};

}  // namespace ocltst::capture
