// Chapter 4, "The OpenCL Platform Layer", and 5.1, "Command-Queues". What a null platform means is left to
// the implementation, so it is no condition here.
#include <algorithm>

#include "conditions.hpp"

namespace ocltst::errors {

constexpr Conditions kListing{
    {"no_entries", "a list is given with no room in it", {CL_INVALID_VALUE}, WITH(a.entries = 0)},
    {"nowhere_to_answer",
     "both the list and the place for its length are NULL",
     {CL_INVALID_VALUE},
     WITH(a.answer = nullptr; a.answer_count.clear())}};

ENTRY_POINT(clGetPlatformIDs, (a.entries, static_cast<cl_platform_id*>(a.answer), a.answer_count.items),
            .shared = {kListing});

ENTRY_POINT(clGetPlatformInfo, (a.platform, QUERY), .prepare = WITH(a.choice = CL_PLATFORM_PROFILE),
            .shared = {kQuery});

static void absent_device_type(Arguments& a, Objects& t) {
  std::vector<cl::Device> all;
  t.platform().getDevices(CL_DEVICE_TYPE_ALL, &all);
  for (const cl_device_type type : {CL_DEVICE_TYPE_ACCELERATOR, CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_CPU}) {
    a.flags = type;
    if (std::ranges::none_of(all,
                             [&](const cl::Device& one) { return one.getInfo<CL_DEVICE_TYPE>() & type; }))
      return;
  }
  t.skip("the platform has every type of device");
}

constexpr Conditions kDeviceType{
    {"type_zero",
     "the device type is not valid",
     {CL_INVALID_DEVICE_TYPE, CL_DEVICE_NOT_FOUND},
     WITH(a.flags = 0)},
    {"unknown_type",
     "the device type is not valid",
     {CL_INVALID_DEVICE_TYPE, CL_DEVICE_NOT_FOUND},
     WITH(a.flags = kUnknownBit)},
    {"absent_type", "no device has the type", {CL_DEVICE_NOT_FOUND}, absent_device_type}};

ENTRY_POINT(clGetDeviceIDs,
            (a.platform, a.flags, a.entries, static_cast<cl_device_id*>(a.answer), a.answer_count.items),
            .prepare = WITH(a.flags = CL_DEVICE_TYPE_ALL), .shared = {kListing, kDeviceType});

ENTRY_POINT(clGetDeviceInfo, (a.devices.item, QUERY), .prepare = WITH(a.choice = CL_DEVICE_TYPE),
            .shared = {kDevice, kQuery});

constexpr Feature kTimers{"a host timer", [](Objects& t) {
                            return t.platform().getInfo<CL_PLATFORM_HOST_TIMER_RESOLUTION>() != 0;
                          }};

ENTRY_POINT(clGetDeviceAndHostTimer,
            (a.devices.item, static_cast<cl_ulong*>(a.src.pointer), static_cast<cl_ulong*>(a.dst.pointer)),
            .since = 21, .needs = kTimers, .shared = {kUnsupported, kDevice},
            .own = {{"null_device_time",
                     "the place for a timestamp is NULL",
                     {CL_INVALID_VALUE},
                     WITH(a.src.pointer = nullptr)},
                    {"null_host_time",
                     "the place for a timestamp is NULL",
                     {CL_INVALID_VALUE},
                     WITH(a.dst.pointer = nullptr)}});

ENTRY_POINT(clGetHostTimer, (a.devices.item, static_cast<cl_ulong*>(a.answer)), .since = 21, .needs = kTimers,
            .shared = {kUnsupported, kDevice},
            .own = {{"null_host_time",
                     "the place for a timestamp is NULL",
                     {CL_INVALID_VALUE},
                     WITH(a.answer = nullptr)}});

constexpr Feature kPartitions{"partitioning by counts", [](Objects& t) {
                                const auto kinds = t.device().getInfo<CL_DEVICE_PARTITION_PROPERTIES>();
                                return std::ranges::count(kinds, CL_DEVICE_PARTITION_BY_COUNTS) > 0 &&
                                       t.limit<cl_uint>(CL_DEVICE_PARTITION_MAX_SUB_DEVICES) > 1;
                              }};

static void partition(Arguments& a, intptr_t first, intptr_t second) {
  a.pointer_properties = {CL_DEVICE_PARTITION_BY_COUNTS, first, second,
                          CL_DEVICE_PARTITION_BY_COUNTS_LIST_END};
}

// A count that is not valid is also a value that is not.
ENTRY_POINT(clCreateSubDevices,
            (a.devices.item, a.pointer_properties.data(), a.entries, static_cast<cl_device_id*>(a.answer),
             nullptr),
            .since = 12, .needs = kPartitions, .prepare = WITH(partition(a, 1, 1)),
            .after_success = Objects::own_answers<cl_device_id>, .shared = {kDevice},
            .own = {{"unknown_partition",
                     "the properties name no known way to partition",
                     {CL_INVALID_VALUE},
                     WITH(a.pointer_properties = {kUnknownName, 1})},
                    {"too_few_entries",
                     "the list has no room for all the sub-devices",
                     {CL_INVALID_VALUE},
                     WITH(a.entries = 1)},
                    {"too_many_units",
                     "the counts add up to more compute units than the device has",
                     {CL_INVALID_DEVICE_PARTITION_COUNT},
                     WITH(partition(a, 1, t.limit<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS)))},
                    {"negative_count",
                     "a count is negative",
                     {CL_INVALID_DEVICE_PARTITION_COUNT},
                     WITH(partition(a, 2, -1))}});

REFERENCES(Device, a.devices.item, kDevice, t.require_version(1, 2));

static void name_platform(Arguments& a, Objects& /*t*/) {
  a.pointer_properties = {CL_CONTEXT_PLATFORM, reinterpret_cast<intptr_t>(a.platform)};
}

static void second_property(Arguments& a, intptr_t name, intptr_t value) {
  a.pointer_properties[2] = name;
  a.pointer_properties[3] = value;
}

constexpr Conditions kContextProperties{
    {"unknown_property",
     "a context property is unknown",
     {CL_INVALID_PROPERTY},
     WITH(t.require_version(1, 1); second_property(a, kUnknownName, 1))},
    {"repeated_property",
     "a context property is given twice",
     {CL_INVALID_PROPERTY},
     WITH(t.require_version(1, 1); second_property(a, CL_CONTEXT_PLATFORM, a.pointer_properties[1]))},
    {"null_platform",
     "the platform in the properties is not valid",
     {CL_INVALID_PLATFORM, CL_INVALID_PROPERTY},
     WITH(a.pointer_properties[1] = 0)}};

ENTRY_POINT(clCreateContext,
            (a.pointer_properties.data(), a.devices.count, a.devices.items, a.callback, a.user_data, &a.code),
            .prepare = name_platform, .shared = {kContextProperties, kDeviceList, kDevice, kUserData});

ENTRY_POINT(clCreateContextFromType, (a.pointer_properties.data(), a.flags, a.callback, a.user_data, &a.code),
            .prepare = WITH(name_platform(a, t); a.flags = CL_DEVICE_TYPE_ALL),
            .shared = {kContextProperties, kDeviceType, kUserData});

REFERENCES(Context, a.context, kContext, );

ENTRY_POINT(clGetContextInfo, (a.context, QUERY), .prepare = WITH(a.choice = CL_CONTEXT_DEVICES),
            .shared = {kContext, kQuery});

// On a context that ends with the sub-test.
ENTRY_POINT(clSetContextDestructorCallback, (a.context, a.callback, nullptr), .since = 30,
            .prepare = WITH(a.context = t.foreign_context(); a.callback.is_given = true),
            .shared = {kContext, kCallback});

constexpr Conditions kQueueFlags{{"unknown_flag",
                                  "the queue properties have an unknown bit",
                                  {CL_INVALID_VALUE},
                                  WITH(a.properties[1] = kUnknownBit)},
                                 {"out_of_order_unsupported",
                                  "the queue is out of order and the device has no such queues",
                                  {CL_INVALID_QUEUE_PROPERTIES},
                                  WITH(a.properties[1] = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE; t.require(
                                      !(t.limit<cl_bitfield>(CL_DEVICE_QUEUE_PROPERTIES) & a.properties[1]),
                                      "the device has out-of-order queues"))}};

ENTRY_POINT(clCreateCommandQueue, (a.context, a.devices.item, a.properties[1], &a.code),
            .shared = {kContext, kDevice, kForeignDevice, kQueueFlags});

constexpr Feature kDeviceQueues{
    "device queues", [](Objects& t) { return t.limit<cl_uint>(CL_DEVICE_MAX_ON_DEVICE_QUEUES) != 0; }};

// A device that has no queues of its own may call any of their properties unsupported.
ENTRY_POINT(clCreateCommandQueueWithProperties, (a.context, a.devices.item, a.properties.data(), &a.code),
            .since = 20, .prepare = WITH(a.properties[0] = CL_QUEUE_PROPERTIES),
            .shared = {kContext, kDevice, kForeignDevice, kQueueFlags},
            .own = {{"unknown_property",
                     "a property is unknown",
                     {CL_INVALID_VALUE},
                     WITH(a.properties = {kUnknownName, 1})},
                    {"on_device_in_order",
                     "a device queue is not out of order",
                     {CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES},
                     WITH(a.properties[1] = CL_QUEUE_ON_DEVICE)},
                    {"default_on_host",
                     "a host queue has a property of device queues",
                     {CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES},
                     WITH(a.properties[1] = CL_QUEUE_ON_DEVICE_DEFAULT)},
                    {"size_on_host",
                     "a host queue has a property of device queues",
                     {CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES},
                     WITH(a.properties = {CL_QUEUE_SIZE, 1024})},
                    {"on_device_unsupported",
                     "the queue is on the device and the device has no such queues",
                     {CL_INVALID_QUEUE_PROPERTIES},
                     WITH(t.require(!kDeviceQueues.is_present(t), "the device has device queues");
                          a.properties[1] = CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)}});

ENTRY_POINT(clSetDefaultDeviceCommandQueue, (a.context, a.devices.item, a.queue), .since = 21,
            .needs = kDeviceQueues,
            .own = {{"unsupported",
                     "the device lacks what it needs",
                     {CL_INVALID_OPERATION, CL_INVALID_COMMAND_QUEUE},
                     nullptr}});

REFERENCES(CommandQueue, a.queue, kQueue, );

ENTRY_POINT(clGetCommandQueueInfo, (a.queue, QUERY), .prepare = WITH(a.choice = CL_QUEUE_CONTEXT),
            .shared = {kQueue, kQuery},
            .own = {{"size_of_host_queue",
                     "CL_QUEUE_SIZE is asked of a host queue",
                     {CL_INVALID_COMMAND_QUEUE},
                     WITH(t.require_version(3, 0); a.choice = CL_QUEUE_SIZE)}});

ENTRY_POINT(clFlush, (a.queue), .shared = {kQueue});
ENTRY_POINT(clFinish, (a.queue), .shared = {kQueue});

}  // namespace ocltst::errors
