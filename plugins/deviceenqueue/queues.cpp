// The API's "Command-Queues", for those on the device. Each test has a context with no such queue yet.
#include <algorithm>

#include <ocltst/hostapi/answers.hpp>

#include "enqueue_test.hpp"

namespace ocltst::deviceenqueue {
namespace {

class DeviceQueueTest : public EnqueueTest {
 protected:
  void open() override {
    EnqueueTest::open();
    use_own_context();
  }

  template <class T>
  void expect_info(cl_command_queue asked, cl_uint name, std::string_view text,
                   const std::vector<T>& expected, Where where = Where::current()) {
    hostapi::expect_answer(*this, text, std::bind_front(clGetCommandQueueInfo, asked, name), expected, where);
  }

  // The query came with OpenCL 2.1.
  void expect_default(cl_command_queue expected, std::string_view when, Where where = Where::current()) {
    if (!has_version(2, 1)) return;
    expect_info(queue()(), CL_QUEUE_DEVICE_DEFAULT, fmt::format("CL_QUEUE_DEVICE_DEFAULT {}", when),
                std::vector{expected}, where);
  }

  // Of a form in blocks.cl.
  void expect_child_runs(const std::string& form, const cl::DeviceCommandQueue& given,
                         Where where = Where::current()) {
    expect_all(run_parent(parent_kernel("blocks.cl", form), {.global = 1}, 1, cl_uint{1}, cl_uint{7}, given),
               7, "the child's word", where);
  }

  cl_uint limit(cl_device_info name) { return hostapi::device_answer<cl_uint>(*this, name); }
};

class QueueInfo : public DeviceQueueTest {
  Axis<cl_queue_properties> bits{
      this,
      "queue",
      {{"plain", kOnDevice}, {"default", kDefault}, {"profiling", kOnDevice | CL_QUEUE_PROFILING_ENABLE}}};
  Axis<cl_device_info> size{
      this, "size", {{"no_size", 0}, {"16k", 1}, {"largest", CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE}}};

  void run() override {
    const cl_uint bytes =
        *size == 1 ? 16384 : limit(*size != 0 ? *size : CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE);
    std::vector<cl_queue_properties> properties{CL_QUEUE_PROPERTIES, *bits};
    if (*size != 0) properties.insert(properties.end(), {CL_QUEUE_SIZE, bytes});
    cl_command_queue made = device_queue(*this, properties)();

    expect_info(made, CL_QUEUE_CONTEXT, "CL_QUEUE_CONTEXT", std::vector{context()()});
    expect_info(made, CL_QUEUE_DEVICE, "CL_QUEUE_DEVICE", std::vector{host().device});
    expect_info(made, CL_QUEUE_PROPERTIES, "CL_QUEUE_PROPERTIES", std::vector{*bits});
    expect_info(made, CL_QUEUE_SIZE, "CL_QUEUE_SIZE", std::vector{bytes});
    properties.push_back(0);
    if (has_version(3, 0))
      expect_info(made, CL_QUEUE_PROPERTIES_ARRAY, "CL_QUEUE_PROPERTIES_ARRAY", properties);
    if (*bits == kDefault) expect_default(made, "of a host queue");
  }
};
OCLTST_TEST(QueueInfo,
            .rule =
                "OpenCL API, section 5.1: a device queue tells the context, device, properties and size that "
                "it was made with. With no size given, it has the preferred one.",
            .severity = Severity::kMinor);

// The text does not say what it gives until there is one, so a refusal warns.
class NoDefaultYet : public DeviceQueueTest {
  void run() override {
    require_version(2, 1);
    device_queue(*this, {CL_QUEUE_PROPERTIES, kOnDevice});
    cl_command_queue answer = poisoned<cl_command_queue>(1)[0];
    const cl_int code =
        clGetCommandQueueInfo(queue()(), CL_QUEUE_DEVICE_DEFAULT, sizeof(answer), &answer, nullptr);
    if (code != CL_SUCCESS)
      warn(fmt::format("with no default queue, CL_QUEUE_DEVICE_DEFAULT gives {}", error_name(code)));
    if (code == CL_SUCCESS) expect_equal(answer, nullptr, "CL_QUEUE_DEVICE_DEFAULT with no default queue");
    expect_default(default_queue()(), "once there is one");
  }
};
OCLTST_TEST(NoDefaultYet,
            .rule =
                "OpenCL API, section 5.1: CL_QUEUE_DEVICE_DEFAULT gives the device's default queue, and no "
                "other device queue.",
            .severity = Severity::kMinor);

class DefaultCreatedTwice : public DeviceQueueTest {
  void run() override {
    cl_command_queue first = device_queue(*this, {CL_QUEUE_PROPERTIES, kDefault})();
    cl_uint count = 0;
    OCLTST_CHECK(clGetCommandQueueInfo(first, CL_QUEUE_REFERENCE_COUNT, sizeof(count), &count, nullptr));
    expect_equal(device_queue(*this, {CL_QUEUE_PROPERTIES, kDefault})(), first, "the second default queue");
    expect_info(first, CL_QUEUE_REFERENCE_COUNT, "the reference count then", std::vector{count + 1});
  }
};
OCLTST_TEST(DefaultCreatedTwice, .rule =
                                     "OpenCL API, section 5.1: a device has one default queue in a context. "
                                     "To create it again gives the same one, with one more reference.");

class ReplaceDefault : public DeviceQueueTest {
  void run() override {
    require_version(2, 1);
    require(!has_version(3, 0) ||
                (hostapi::device_answer<cl_bitfield>(*this, CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES) &
                 CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT),
            "the default device queue cannot be replaced");
    require(limit(CL_DEVICE_MAX_ON_DEVICE_QUEUES) > 1, "the device has only one queue");
    const cl::DeviceCommandQueue& first = default_queue();
    const cl::DeviceCommandQueue* const second = &device_queue(*this, {CL_QUEUE_PROPERTIES, kOnDevice});
    for (const auto* next : {second, &first}) {
      OCLTST_CHECK(clSetDefaultDeviceCommandQueue(context()(), host().device, (*next)()));
      expect_default((*next)(), "once it is replaced");
      expect_child_runs("literal", *next);
    }
  }
};
OCLTST_TEST(ReplaceDefault, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.1: clSetDefaultDeviceCommandQueue replaces the default device queue, "
                "which get_default_queue then gives to kernels.");

class MostQueues : public DeviceQueueTest {
  void run() override {
    constexpr cl_uint kMostTried = 8;
    std::vector queues{&default_queue()};
    while (queues.size() < std::min(limit(CL_DEVICE_MAX_ON_DEVICE_QUEUES), kMostTried))
      queues.push_back(&device_queue(*this, {CL_QUEUE_PROPERTIES, kOnDevice}));
    for (const auto* each : queues) expect_child_runs("queue_argument", *each);
  }
};
OCLTST_TEST(MostQueues, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 4.2: a context may have CL_DEVICE_MAX_ON_DEVICE_QUEUES queues on a "
                "device, and each runs kernels.");

}  // namespace
}  // namespace ocltst::deviceenqueue
