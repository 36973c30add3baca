// cl_khr_command_buffer with its mutable_dispatch and multi_device. They are provisional, and a driver may
// have another version than the headers: so their names are declared here, and the driver's version picks the
// form.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <ocltst/hostapi/extensions.hpp>
#include <ocltst/sdk/test.hpp>

namespace ocltst::commandbuffer {

inline constexpr const char* kBase = "cl_khr_command_buffer";
inline constexpr const char* kMutableDispatch = "cl_khr_command_buffer_mutable_dispatch";
inline constexpr const char* kMultiDevice = "cl_khr_command_buffer_multi_device";

using Handle = struct OpaqueCommandBuffer*;
using CommandHandle = struct OpaqueCommand*;
using SyncPoint = cl_uint;
// Names and values with their closing 0. An empty list is passed as NULL.
using Properties = std::vector<cl_properties>;

enum : cl_int {
  kInvalidCommandBuffer = -1138,
  kInvalidSyncPoints = -1139,
  kIncompatibleQueue = -1140,
  kInvalidMutableCommand = -1141,
};

// Queries of the platform and the device.
inline constexpr cl_uint kPlatformCapabilities = 0x0908;
inline constexpr cl_uint kSupportedQueueProperties = 0x129A;
inline constexpr cl_uint kCapabilities = 0x12A9;
inline constexpr cl_uint kRequiredQueueProperties = 0x12AA;
inline constexpr cl_uint kSyncDeviceCount = 0x12AB;
inline constexpr cl_uint kSyncDevices = 0x12AC;
inline constexpr cl_uint kMutableCapabilities = 0x12B0;

// A bit of one of them.
struct Capability {
  cl_bitfield bit;
  const char* what;
};
inline constexpr Capability kPrintf{1 << 0, "printf"};
inline constexpr Capability kDeviceEnqueue{1 << 1, "kernels that enqueue"};
inline constexpr Capability kSimultaneousUse{1 << 2, "simultaneous use"};
inline constexpr Capability kOutOfOrderBefore096{1 << 3, "out-of-order queues"};
inline constexpr Capability kSeveralQueues{1 << 4, "several queues"};
inline constexpr cl_bitfield kRemaps = 1 << 1;
inline constexpr cl_bitfield kRemapsAutomatically = 1 << 2;

// Properties of a command buffer.
inline constexpr cl_properties kFlags = 0x1293;
inline constexpr cl_properties kSimultaneous = 1 << 0;
inline constexpr cl_properties kMutable = 1 << 1;
inline constexpr cl_properties kBufferAsserts = 0x12B7;
inline constexpr cl_properties kNoMoreGroups = 1 << 0;

// Properties of a launch.
inline constexpr cl_properties kCommandAsserts = 0x12B8;
inline constexpr cl_properties kUpdatableFields = 0x12B1;
inline constexpr cl_properties kOffsetField = 1 << 0;
inline constexpr cl_properties kGlobalField = 1 << 1;
inline constexpr cl_properties kLocalField = 1 << 2;
inline constexpr cl_properties kArgumentsField = 1 << 3;
inline constexpr cl_properties kExecInfoField = 1 << 4;

// Queries of a command buffer.
inline constexpr cl_uint kQueues = 0x1294;
inline constexpr cl_uint kQueueCount = 0x1295;
inline constexpr cl_uint kReferenceCount = 0x1296;
inline constexpr cl_uint kState = 0x1297;
inline constexpr cl_uint kProperties = 0x1298;
inline constexpr cl_uint kContextOf = 0x1299;
inline constexpr cl_uint kRecordingState = 0;
inline constexpr cl_uint kExecutableState = 1;
inline constexpr cl_uint kPendingStateBefore098 = 2;
inline constexpr cl_uint kFinalizedState = 2;

// Queries of a mutable command.
inline constexpr cl_uint kCommandQueue = 0x12A0;
inline constexpr cl_uint kCommandOwner = 0x12A1;
inline constexpr cl_uint kCommandProperties = 0x12A2;
inline constexpr cl_uint kCommandKernel = 0x12A3;
inline constexpr cl_uint kCommandDimensions = 0x12A4;
inline constexpr cl_uint kCommandOffset = 0x12A5;
inline constexpr cl_uint kCommandGlobal = 0x12A6;
inline constexpr cl_uint kCommandLocal = 0x12A7;
inline constexpr cl_uint kCommandType = 0x12AD;

inline constexpr cl_command_type kCommandBufferCommand = 0x12A8;

// cl_mutable_dispatch_arg_khr, and cl_mutable_dispatch_exec_info_khr, whose `index` is a name.
struct Setting {
  cl_uint index;
  size_t size;
  const void* value;
};

// cl_mutable_dispatch_config_khr
struct Update {
  static constexpr cl_uint kType = 0;

  CommandHandle command = nullptr;
  cl_uint argument_count = 0;
  cl_uint svm_count = 0;
  cl_uint exec_info_count = 0;
  cl_uint dimensions = 0;
  const Setting* arguments = nullptr;
  const Setting* svm_arguments = nullptr;
  const Setting* exec_infos = nullptr;
  const size_t* offset = nullptr;
  const size_t* global = nullptr;
  const size_t* local = nullptr;
};

// The arguments that every recording function has.
struct Slot {
  Handle buffer = nullptr;
  cl_command_queue queue = nullptr;
  const cl_properties* properties = nullptr;
  cl_uint wait_count = 0;
  const SyncPoint* waits = nullptr;
  SyncPoint* point = nullptr;
  CommandHandle* command = nullptr;
};

template <class T>
const T* data_or_null(const std::vector<T>& list) {
  return list.empty() ? nullptr : list.data();
}

// A recording function. Its earlier form has no properties.
template <class... Operands>
class Recorder {
 public:
  Recorder(Requirements& test, const char* name)
      : test_(test), today_(test, kBase, name), earlier_(test, kBase, name) {}

  cl_int operator()(const Slot& s, Operands... operands) {
    if (!is_earlier_) is_earlier_ = hostapi::has_earlier_prototype(test_, today_.name());
    return *is_earlier_ ? earlier_(s.buffer, s.queue, operands..., s.wait_count, s.waits, s.point, s.command)
                        : today_(s.buffer, s.queue, s.properties, operands..., s.wait_count, s.waits, s.point,
                                 s.command);
  }
  void checked(const Slot& slot, Operands... operands, Where where = Where::current()) {
    test_.check((*this)(slot, operands...), today_.name(), where);
  }

 private:
  template <class... Middle>
  using Form = hostapi::Function<cl_int(Handle, cl_command_queue, Middle..., cl_uint, const SyncPoint*,
                                        SyncPoint*, CommandHandle*)>;

  Requirements& test_;
  Form<const cl_properties*, Operands...> today_;
  Form<Operands...> earlier_;
  std::optional<bool> is_earlier_;
};

// The functions, what the device can do with them, and the command buffers that a sub-test has made.
class Api {
  template <class Signature>
  using Function = hostapi::Function<Signature>;
  using Sizes = const size_t*;
  using Queues = const cl_command_queue*;

  Test& test_;
  std::vector<std::unique_ptr<OpaqueCommandBuffer, cl_int (*)(Handle)>> owned_;

 public:
  explicit Api(Test& test) : test_(test) {}

  // Whether the driver has the extension in version 0.9.`patch` or a later one.
  bool has(const char* extension, int patch = 0);
  void require(const char* extension, int patch = 0);
  bool has(Capability capability);
  void require(Capability capability);
  // That launches can be updated in these fields.
  void require_updates(cl_bitfield fields);
  cl_bitfield platform_capabilities();
  cl_command_queue_properties supported_queue_properties();

  // With the properties that the device requires, and these. Skips if command buffers cannot use them.
  const cl::CommandQueue& make_queue(cl_command_queue_properties properties = 0);
  // It is released with the test, and so before the objects that the test holds.
  Handle make(const std::vector<cl_command_queue>& queues, const Properties& properties = {},
              Where where = Where::current());
  Handle own(Handle made);
  void release_now(Handle buffer, Where where = Where::current());

  Function<Handle(cl_uint, Queues, const cl_properties*, cl_int*)> create{test_, kBase,
                                                                          "clCreateCommandBufferKHR"};
  Function<cl_int(Handle)> retain{test_, kBase, "clRetainCommandBufferKHR"};
  Function<cl_int(Handle)> release{test_, kBase, "clReleaseCommandBufferKHR"};
  Function<cl_int(Handle)> finalize{test_, kBase, "clFinalizeCommandBufferKHR"};
  Function<cl_int(cl_uint, Queues, Handle, cl_uint, const cl_event*, cl_event*)> enqueue{
      test_, kBase, "clEnqueueCommandBufferKHR"};
  Function<cl_int(Handle, cl_uint, size_t, void*, size_t*)> info{test_, kBase, "clGetCommandBufferInfoKHR"};

  Recorder<> barrier{test_, "clCommandBarrierWithWaitListKHR"};
  Recorder<cl_mem, cl_mem, size_t, size_t, size_t> copy{test_, "clCommandCopyBufferKHR"};
  Recorder<cl_mem, cl_mem, Sizes, Sizes, Sizes, size_t, size_t, size_t, size_t> copy_rect{
      test_, "clCommandCopyBufferRectKHR"};
  Recorder<cl_mem, cl_mem, size_t, Sizes, Sizes> buffer_to_image{test_, "clCommandCopyBufferToImageKHR"};
  Recorder<cl_mem, cl_mem, Sizes, Sizes, Sizes> copy_image{test_, "clCommandCopyImageKHR"};
  Recorder<cl_mem, cl_mem, Sizes, Sizes, size_t> image_to_buffer{test_, "clCommandCopyImageToBufferKHR"};
  Recorder<cl_mem, const void*, size_t, size_t, size_t> fill{test_, "clCommandFillBufferKHR"};
  Recorder<cl_mem, const void*, Sizes, Sizes> fill_image{test_, "clCommandFillImageKHR"};
  Recorder<cl_kernel, cl_uint, Sizes, Sizes, Sizes> launch{test_, "clCommandNDRangeKernelKHR"};
  Recorder<void*, const void*, size_t> svm_copy{test_, "clCommandSVMMemcpyKHR"};
  Recorder<void*, const void*, size_t, size_t> svm_fill{test_, "clCommandSVMMemFillKHR"};

  Function<cl_int(Handle, cl_uint, const cl_uint*, const Update* const*)> update{
      test_, kMutableDispatch, "clUpdateMutableCommandsKHR"};
  Function<cl_int(CommandHandle, cl_uint, size_t, void*, size_t*)> command_info{test_, kMutableDispatch,
                                                                                "clGetMutableCommandInfoKHR"};
  Function<Handle(Handle, cl_bool, cl_uint, Queues, cl_uint, const CommandHandle*, CommandHandle*, cl_int*)>
      remap{test_, kMultiDevice, "clRemapCommandBufferKHR"};
};

}  // namespace ocltst::commandbuffer
