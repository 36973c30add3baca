#include "launches.hpp"

#include <algorithm>
#include <bit>

namespace perf {

void LaunchCount::enqueue(const cl::Kernel& kernel, size_t items, size_t group, const cl::CommandQueue& queue,
                          cl::Event* event) {
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, items, group, nullptr, event);
  ++enqueued_;
}

void LaunchCount::expect_all_ran() {
  test_.expect_equal(test_.read(done_)[0], enqueued_, "launches that ran");
}

bool is_cpu(const cl::Device& device) { return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0; }

size_t group_size(ocltst::Test& test, const cl::Kernel& kernel, size_t wanted) {
  return std::bit_floor(std::min(wanted, test.largest_group(kernel)));
}

}  // namespace perf
