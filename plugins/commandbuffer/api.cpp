#include "api.hpp"

#include <algorithm>

#include <ocltst/hostapi/answers.hpp>

namespace ocltst::commandbuffer {

bool Api::has(const char* extension, int patch) {
  return test_.has_extension(extension) &&
         hostapi::extension_version(test_, extension) >= cl_version(CL_MAKE_VERSION(0, 9, patch));
}

void Api::require(const char* extension, int patch) {
  test_.require_extension(extension);
  test_.require(has(extension, patch),
                fmt::format("the device does not list {} in version 0.9.{} or later", extension, patch));
}

bool Api::has(Capability capability) {
  return (hostapi::device_answer<cl_bitfield>(test_, kCapabilities) & capability.bit) != 0;
}

void Api::require(Capability capability) {
  test_.require(has(capability), fmt::format("command buffers do not support {}", capability.what));
}

void Api::require_updates(cl_bitfield fields) {
  require(kMutableDispatch);
  test_.require(!hostapi::has_earlier_prototype(test_, update.name()),
                "the driver takes updates as a linked list, which was withdrawn");
  const cl_bitfield lacking = fields & ~hostapi::device_answer<cl_bitfield>(test_, kMutableCapabilities);
  test_.require(lacking == 0, fmt::format("the device cannot update the fields {:#x} of a launch", lacking));
}

cl_bitfield Api::platform_capabilities() {
  cl_bitfield answer = poisoned<cl_bitfield>(1)[0];
  test_.OCLTST_CHECK(
      clGetPlatformInfo(test_.host().platform, kPlatformCapabilities, sizeof(answer), &answer, nullptr));
  return answer;
}

cl_command_queue_properties Api::supported_queue_properties() {
  if (has(kBase, 6)) return hostapi::device_answer<cl_bitfield>(test_, kSupportedQueueProperties);
  return CL_QUEUE_PROFILING_ENABLE | (has(kOutOfOrderBefore096) ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0);
}

const cl::CommandQueue& Api::make_queue(cl_command_queue_properties properties) {
  if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) {
    test_.require(supported_queue_properties() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
                  "command buffers do not support out-of-order queues");
  }
  const auto required = hostapi::device_answer<cl_bitfield>(test_, kRequiredQueueProperties);
  test_.require(!(required & ~properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
                "command buffers do not support in-order queues");
  return test_.hold(test_.make_queue(required | properties));
}

Handle Api::make(const std::vector<cl_command_queue>& queues, const Properties& properties, Where where) {
  return own(test_.check_created(
      [&](cl_int* code) { return create(queues.size(), queues.data(), data_or_null(properties), code); },
      create.name(), where));
}

Handle Api::own(Handle made) {
  if (made != nullptr) owned_.emplace_back(made, release.address());
  return made;
}

void Api::release_now(Handle buffer, Where where) {
  const auto owner = std::ranges::find_if(owned_, [&](const auto& owned) { return owned.get() == buffer; });
  release.checked(owner->release(), where);
}

}  // namespace ocltst::commandbuffer
