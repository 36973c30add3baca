// Calls that one launch makes. The kernel's first two arguments are the results and the calls' arguments.
// Each holds one array after another, with an element for each work-item.
#pragma once

#include <ocltst/sdk/test.hpp>

#include "call.hpp"

namespace clc {

class Batch {
 public:
  // The count of work-items is a multiple of this, which aligns every array.
  static constexpr size_t kItemStep = 128;
  static constexpr size_t kDefaultItems = 3 * kItemStep;

  // Where a call's arrays start, in bytes for each work-item.
  struct Offsets {
    size_t result;
    std::vector<size_t> arguments;
  };

  explicit Batch(std::vector<Call> calls);

  const std::vector<Call>& calls() const { return calls_; }
  const Offsets& offsets(size_t call) const { return offsets_[call]; }
  // Those of the lanes of all results and arguments.
  const std::vector<Type>& lane_types() const { return lane_types_; }

  // Draws the arguments, launches the kernel, whose other arguments are set, and judges each lane.
  void run(ocltst::Test& test, const cl::Kernel& kernel, size_t items = kDefaultItems) const;

 private:
  ocltst::Bytes draw_arguments(ocltst::Random& random, size_t items) const;
  std::vector<Value> blank_arguments(size_t call) const;

  std::vector<Call> calls_;
  std::vector<Offsets> offsets_;
  std::vector<Type> lane_types_;
  size_t result_bytes_ = 0, argument_bytes_ = 0;
};

}  // namespace clc
