#include "enqueue_test.hpp"

#include <algorithm>

#include <ocltst/hostapi/answers.hpp>

namespace ocltst::deviceenqueue {

const cl::DeviceCommandQueue& device_queue(Test& test, std::vector<cl_queue_properties> properties) {
  properties.push_back(0);
  return test.hold(cl::DeviceCommandQueue(test.OCLTST_CREATE(
      clCreateCommandQueueWithProperties, test.context()(), test.host().device, properties.data())));
}

cl::Kernel EnqueueTest::parent_kernel(std::string_view file, const std::string& name,
                                      std::string_view options) {
  const std::string text = embedded_source(file);
  return kernel_with_fallback(name,
                              {{text, fmt::format("{} {} -D ALL", newest_c_option(), options)},
                               {text, fmt::format("{} {} -D WANT_{}", newest_c_option(), options, name)}});
}

// No test has more than a hundred commands on the device, and the full profile's queue takes 256 KiB.
const cl::DeviceCommandQueue& EnqueueTest::default_queue() {
  if (default_device_queue == nullptr) {
    const cl_uint size =
        std::min(hostapi::device_answer<cl_uint>(*this, CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE), 1U << 20);
    default_device_queue = &device_queue(
        *this, {CL_QUEUE_PROPERTIES, kDefault | CL_QUEUE_PROFILING_ENABLE, CL_QUEUE_SIZE, size});
  }
  return *default_device_queue;
}

Words EnqueueTest::output_of(const Buffer<cl_int>& failure, const Buffer<cl_uint>& out) {
  parent_event.wait();
  const auto noted = read(failure);
  if (noted[0] != 0)
    fail(fmt::format("the call on line {} of the kernel's source gave {}", noted[0], noted[1]));
  return read(out);
}

}  // namespace ocltst::deviceenqueue
