// "Command-Buffer Queries", and what the device says of command buffers.
#include <algorithm>
#include <cstring>

#include <ocltst/hostapi/answers.hpp>

#include "command_buffer_test.hpp"

namespace ocltst::commandbuffer {
namespace {

class InfoTest : public CommandBufferTest {
 protected:
  hostapi::Query about(Handle buffer, cl_uint name) {
    return std::bind_front(api.info.address(), buffer, name);
  }
  template <class T>
  void expect_info(Handle buffer, cl_uint name, std::string_view text, T expected,
                   Where where = Where::current()) {
    hostapi::expect_answer<T>(*this, text, about(buffer, name), {expected}, where);
  }
};

class QueryBuffer : public InfoTest {
  Axis<cl_uint> name{
      this, "query", {{"num_queues", kQueueCount}, {"queues", kQueues}, {"context", kContextOf}}};

  void run() override {
    if (*name == kContextOf) api.require(kBase, 2);
    Handle buffer = begin(home()).handle;
    if (*name == kQueueCount) expect_info(buffer, *name, "CL_COMMAND_BUFFER_NUM_QUEUES_KHR", 1U);
    if (*name == kQueues) expect_info(buffer, *name, "CL_COMMAND_BUFFER_QUEUES_KHR", home()());
    if (*name == kContextOf) expect_info(buffer, *name, "CL_COMMAND_BUFFER_CONTEXT_KHR", context()());
  }
};
OCLTST_TEST(QueryBuffer,
            .rule =
                "OpenCL API, section 5.17.8: clGetCommandBufferInfoKHR gives the queues that a command "
                "buffer was made with, their number and their context.",
            .severity = Severity::kMinor);

class QueryReferenceCount : public InfoTest {
  void run() override {
    Handle buffer = begin(home()).handle;
    expect_info(buffer, kReferenceCount, "the reference count at first", 1U);
    api.retain.checked(buffer);
    expect_info(api.own(buffer), kReferenceCount, "the reference count after a retain", 2U);
    api.release_now(buffer);
    expect_info(buffer, kReferenceCount, "the reference count after a release", 1U);
  }
};
OCLTST_TEST(QueryReferenceCount,
            .rule =
                "OpenCL API, sections 5.17.3 and 5.17.8: a command buffer's reference count starts at 1, and "
                "follows retains and releases.",
            .severity = Severity::kMinor);

class QueryState : public InfoTest {
  void run() override {
    const cl_uint while_enqueued = api.has(kBase, 8) ? kExecutableState : kPendingStateBefore098;
    Recording recording = begin(home());
    expect_info(recording.handle, kState, "the state at first", kRecordingState);
    record(recording, command(kind_named("copy")));
    expect_info(recording.handle, kState, "the state with a command", kRecordingState);
    finalize(recording);
    expect_info(recording.handle, kState, "the state once finalised", kExecutableState);

    cl::UserEvent gate = user_event();
    enqueue(recording, {gate()});
    expect_info(recording.handle, kState, "the state while enqueued", while_enqueued);
    gate.setStatus(CL_COMPLETE);
    home().finish();
    expect_info(recording.handle, kState, "the state after clFinish", kExecutableState);
  }
};
OCLTST_TEST(
    QueryState, .timeout = kMayHang,
    .rule =
        "OpenCL API, section 5.17.2: a command buffer is in the recording state until it is finalized, and "
        "then executable. Before version 0.9.8 it is pending while a run is unfinished.",
    .severity = Severity::kMinor);

class QueryProperties : public InfoTest {
  Axis<Properties> given{this,
                         "properties",
                         {{"null", Properties{}},
                          {"empty", Properties{0}},
                          {"no_flags", {kFlags, 0, 0}},
                          {"simultaneous", {kFlags, kSimultaneous, 0}},
                          {"mutable", {kFlags, kMutable, 0}},
                          {"asserts", {kFlags, kMutable, kBufferAsserts, kNoMoreGroups, 0}}}};

  void run() override {
    const cl_properties flags = given->size() > 1 ? (*given)[1] : 0;
    if (flags & kSimultaneous) api.require(kSimultaneousUse);
    if (flags & kMutable) api.require(kMutableDispatch, given->size() > 3 ? 1 : 0);
    const char* const name = "CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR";
    const hostapi::Query query = about(begin(home(), *given).handle, kProperties);
    const Bytes answer = hostapi::answer_to(*this, name, query);
    Properties expected = given->empty() && !answer.empty() ? Properties{0} : *given;
    // Their order is not specified.
    const size_t name_size = sizeof(cl_properties);
    if (expected.size() > 3 && answer.size() >= name_size &&
        std::memcmp(answer.data(), &expected[2], name_size) == 0)
      std::rotate(expected.begin(), expected.begin() + 2, expected.begin() + 4);
    hostapi::expect_answer(*this, name, query, expected);
  }
};
OCLTST_TEST(QueryProperties,
            .rule =
                "OpenCL API, sections 5.17.3 and 5.17.8: a command buffer may be made with any valid list of "
                "properties, even an empty one. CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR gives that list back, "
                "and for NULL nothing or a lone 0.",
            .severity = Severity::kMinor);

class QueryDevice : public CommandBufferTest {
  Axis<const char*> extension{
      this,
      "extension",
      {{"base", kBase}, {"mutable_dispatch", kMutableDispatch}, {"multi_device", kMultiDevice}}};

  void run() override {
    api.require(*extension);
    expect(has_version(1, 2), "a device with command buffers has OpenCL 1.2");
    if (*extension == kBase) check_base();
    if (*extension == kMutableDispatch)
      bits(kMutableCapabilities, "CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR");
    if (*extension == kMultiDevice) check_multi_device();
  }

  void check_base() {
    if (bits(kCapabilities, "CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR") & kDeviceEnqueue.bit)
      expect(has_feature("__opencl_c_device_enqueue"),
             "a device that records kernels which enqueue can enqueue");
    const cl_bitfield required =
        bits(kRequiredQueueProperties, "CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR");
    const cl_bitfield of_queues = device().getInfo<CL_DEVICE_QUEUE_PROPERTIES>();
    expect_equal(required & ~of_queues, 0, "required queue properties that no queue can have");
    if (!api.has(kBase, 6)) return;
    const cl_bitfield supported =
        bits(kSupportedQueueProperties, "CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR");
    expect(supported & CL_QUEUE_PROFILING_ENABLE, "the supported queue properties include profiling");
    expect_equal(required & ~supported, 0, "required queue properties that are not supported");
  }

  void check_multi_device() {
    const cl_bitfield of_platform = api.platform_capabilities();
    expect(!(of_platform & kRemapsAutomatically) || (of_platform & kRemaps),
           "a platform that remaps automatically also remaps explicitly");
    expect_equal(answer(kSyncDevices, "CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR").size(),
                 hostapi::device_answer<cl_uint>(*this, kSyncDeviceCount) * sizeof(cl_device_id),
                 "the size of CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR, by their number");
  }

  Bytes answer(cl_uint name, std::string_view text) {
    return hostapi::answer_to(*this, text, std::bind_front(clGetDeviceInfo, host().device, name));
  }
  cl_bitfield bits(cl_uint name, std::string_view text) {
    expect_equal(answer(name, text).size(), sizeof(cl_bitfield), fmt::format("the size of {}", text));
    return hostapi::device_answer<cl_bitfield>(*this, name);
  }
};
OCLTST_TEST(QueryDevice,
            .rule =
                "OpenCL API, section 4.2: a device with command buffers answers their queries in the "
                "specified sizes, and the answers agree with each other and with its queue properties.",
            .severity = Severity::kMinor);

}  // namespace
}  // namespace ocltst::commandbuffer
