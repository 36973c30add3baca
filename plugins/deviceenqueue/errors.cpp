// The error conditions that take a device queue, in the form of the module `errors`.
#include <ocltst/errors/conditions.hpp>

#include "enqueue_test.hpp"

namespace ocltst::errors {
namespace {

using deviceenqueue::kOnDevice;

constexpr Feature kWithQueues{"device queues",
                              [](Objects& t) { return t.has_feature("__opencl_c_device_enqueue"); }};

cl_command_queue on_device(Objects& t) {
  return t.trial.named(deviceenqueue::device_queue(t, {CL_QUEUE_PROPERTIES, kOnDevice})(), "a device queue");
}

void size_above_limit(Arguments& a, Objects& t) {
  const cl_ulong size = cl_ulong{t.limit<cl_uint>(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE)} + 1;
  t.require(size <= CL_UINT_MAX, "no size is above the device's limit");
  a.properties = {CL_QUEUE_PROPERTIES, kOnDevice, CL_QUEUE_SIZE, size};
}

// The valid call makes a host queue, since a device may have only one of its own.
ENTRY_POINT(clCreateCommandQueueWithProperties, (a.context, a.devices.item, a.properties.data(), &a.code),
            .since = 20, .needs = kWithQueues,
            .own = {{"size_above_limit",
                     "the size is above the device's limit",
                     {CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES},
                     size_above_limit}});

// The host's commands need a "valid host command-queue".
constexpr Conditions kDeviceQueue{{"device_queue",
                                   "the queue is not a host queue",
                                   {CL_INVALID_COMMAND_QUEUE},
                                   WITH(a.queue = on_device(t))}};

ENTRY_POINT(clFlush, (a.queue), .since = 20, .needs = kWithQueues, .shared = {kDeviceQueue});
ENTRY_POINT(clFinish, (a.queue), .since = 20, .needs = kWithQueues, .shared = {kDeviceQueue});
ENTRY_POINT(clEnqueueMarkerWithWaitList, (a.queue, WAITS), .since = 20, .needs = kWithQueues,
            .shared = {kDeviceQueue});
ENTRY_POINT(clEnqueueReadBuffer, (a.queue, a.src.memory, CL_TRUE, 0, a.size, a.dst.pointer, WAITS),
            .since = 20, .needs = kWithQueues, .prepare = WITH(a.src.memory = t.buffer()),
            .shared = {kDeviceQueue});

// A default queue that is replaced stays so, which no other sub-test should see.
void replacement(Arguments& a, Objects& t) {
  t.require(!t.has_version(3, 0) || (t.limit<cl_bitfield>(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES) &
                                     CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT),
            "the default device queue cannot be replaced");
  a.context = t.foreign_context();
  a.properties = {CL_QUEUE_PROPERTIES, kOnDevice};
  a.queue = t.own(
      t.OCLTST_CREATE(clCreateCommandQueueWithProperties, a.context, a.devices.item, a.properties.data()));
}

ENTRY_POINT(clSetDefaultDeviceCommandQueue, (a.context, a.devices.item, a.queue), .since = 21,
            .needs = kWithQueues, .prepare = replacement,
            .shared = {kContext, kDevice, kForeignDevice, kQueue},
            .own = {{"host_queue",
                     "the queue is not a valid device queue",
                     {CL_INVALID_COMMAND_QUEUE},
                     WITH(a.queue = t.trial.named(t.foreign_queue(), "a host queue"))}});

void queue_argument(Arguments& a, Objects& t) {
  a.kernel = t.hold(t.kernel("blocks.cl", "queue_argument",
                             fmt::format("{} -D WANT_queue_argument", t.newest_c_option())))();
  a.queue = on_device(t);
  a.value_size = sizeof(cl_command_queue);
}

ENTRY_POINT(clSetKernelArg, (a.kernel, 4, a.value_size, &a.queue), .since = 20, .needs = kWithQueues,
            .prepare = queue_argument,
            .own = {{"null_queue",
                     "the queue is not a valid device queue",
                     {CL_INVALID_DEVICE_QUEUE},
                     WITH(a.queue = nullptr)},
                    {"host_queue",
                     "the queue is not a valid device queue",
                     {CL_INVALID_DEVICE_QUEUE},
                     WITH(a.queue = t.trial.named(t.queue()(), "a host queue"))},
                    {"wrong_size",
                     "arg_size is not the size of the parameter",
                     {CL_INVALID_ARG_SIZE},
                     WITH(a.value_size = 2)}});

}  // namespace
}  // namespace ocltst::errors
