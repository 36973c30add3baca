// Sizing and counting the launches that are timed.
#pragma once

#include <ocltst/sdk/test.hpp>

namespace perf {

// Kernels count their own launches, so that a driver gains nothing by leaving some out.
class LaunchCount {
 public:
  explicit LaunchCount(ocltst::Test& test) : test_(test), done_(test.buffer_from(std::vector<cl_uint>{0})) {}

  const cl::Buffer& buffer() const { return done_; }
  // The kernel's arguments are set.
  void enqueue(const cl::Kernel& kernel, size_t items, size_t group, const cl::CommandQueue& queue,
               cl::Event* event = nullptr);
  void expect_all_ran();

 private:
  ocltst::Test& test_;
  ocltst::Buffer<cl_uint> done_;
  cl_uint enqueued_ = 0;
};

bool is_cpu(const cl::Device& device);
// A power of two, at most `wanted`.
size_t group_size(ocltst::Test& test, const cl::Kernel& kernel, size_t wanted);

}  // namespace perf
