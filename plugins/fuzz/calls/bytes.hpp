// The model of every byte. Commands that conflict run in the order of their steps, so it follows that order.
#pragma once

#include "sequence.hpp"

namespace ocltst::fuzz::calls {

// A byte that was never written, or was discarded. Nothing is expected of it.
constexpr uint8_t kUnknown = 255;

// Counts up from `first`, modulo kModulus, and starts again every `period` bytes.
Bytes ramp(size_t size, uint8_t first, size_t period = kModulus);

// Where the host's data for a new object lies in its array, and how large that is.
BoxPlace host_place_of(const Object& object);
size_t host_size_of(const Object& object);

class Contents {
 public:
  explicit Contents(const Sequence& sequence);

  // The host's array for a write, or as it is after a read.
  Bytes host_array(const Step& step) const;
  // What a step's object holds in its region, with no gaps.
  Bytes region_of(const Step& step) const;
  void apply(const Step& step);

 private:
  Bytes gather(const Step& step, const Side& side) const;
  void scatter(const Step& step, const Bytes& bytes);

  const Sequence& sequence_;
  std::vector<Bytes> roots_;
};

}  // namespace ocltst::fuzz::calls
