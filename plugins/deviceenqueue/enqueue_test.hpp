// What the tests of enqueuing from the device share. Sections are those of "Enqueuing Kernels" in the OpenCL
// C specification.
#pragma once

#include <ocltst/sdk/test.hpp>

namespace ocltst::deviceenqueue {

// Seconds for a test that a wrong driver may deadlock.
inline constexpr int kMayHang = 30;

inline constexpr cl_queue_properties kOnDevice = CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
inline constexpr cl_queue_properties kDefault = kOnDevice | CL_QUEUE_ON_DEVICE_DEFAULT;

using Words = std::vector<cl_uint>;

// With these names and values. The test holds it.
const cl::DeviceCommandQueue& device_queue(Test& test, std::vector<cl_queue_properties> properties);

class EnqueueTest : public Test {
 public:
  void open() override { require_feature("__opencl_c_device_enqueue"); }

 protected:
  // Of a file whose kernels are each under `#if ALL || WANT_name`.
  cl::Kernel parent_kernel(std::string_view file, const std::string& name, std::string_view options = {});
  // Makes it, unless the test has.
  const cl::DeviceCommandQueue& default_queue();

  // Launches a kernel whose parameters start with OUTPUTS, and gives its output once it is complete. `more`
  // are the arguments after those. Fails if a call within TRY did.
  template <class... More>
  Words run_parent(const cl::Kernel& parent, const Launch& how, size_t words, const More&... more) {
    default_queue();
    const auto& failure = hold(buffer_from(std::vector<cl_int>{0, 0}));
    const auto& out = hold(poisoned_buffer<cl_uint>(words));
    parent_event = launch(parent, how, failure, out, more...);
    return output_of(failure, out);
  }

  cl::Event parent_event;
  const cl::DeviceCommandQueue* default_device_queue = nullptr;

 private:
  Words output_of(const Buffer<cl_int>& failure, const Buffer<cl_uint>& out);
};

}  // namespace ocltst::deviceenqueue
