#include "dropper.hpp"

#include <ocltst/api/versions.hpp>
#include <ocltst/api/wrapper.hpp>

#include "pruning.hpp"
#include "rows.hpp"

namespace ocltst::fault {
namespace {

cl_platform_id platform_of(cl_command_queue queue) {
  cl_device_id device = nullptr;
  cl_platform_id platform = nullptr;
  const cl_icd_dispatch& driver = api::Wrapper::own();
  if (driver.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, nullptr) == CL_SUCCESS)
    driver.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, nullptr);
  return platform;
}

size_t list_length(const api::Call& call, Part list) {
  const auto position = call.function.position_of(list);
  return position ? call.length_of(*position) : 0;
}

}  // namespace

void Dropper::drop(api::Call& call) {
  call.fail(CL_SUCCESS);
  if (call.function.does(Effect::enqueues) && call.function.position_of(Part::event)) enqueue_marker(call);
  if (!call.function.does(Effect::records)) return;
  if (call.argument(Part::sync_point) != 0) record_barrier(call);
  const auto command = call.function.position_of(Part::command);
  if (!command || !call.function.parameters[*command].out || call.arguments[*command] == 0) return;
  const std::lock_guard lock(mutex_);
  *call.pointer<api::Word>(*command) =
      *dropped_.insert(reinterpret_cast<api::Word>(&tokens_.emplace_back())).first;
}

void Dropper::pass(api::Call& call) {
  const api::Function& function = call.function;
  for (size_t position = 0; position < function.parameters.size(); ++position) {
    const api::Parameter& parameter = function.parameters[position];
    if (parameter.type != api::Type::handle || parameter.out) continue;
    for (const api::Word handle : call.words_in(position)) {
      if (is_dropped(handle)) return call.fail(CL_INVALID_MUTABLE_COMMAND_KHR);
    }
  }
  if (function.does(Effect::updates))
    return update_all_but(call, std::bind_front(&Dropper::is_dropped, this));
  call.proceed();
  if (function.result.type != api::Type::handle || call.result == 0) return;
  cl_command_queue queue = queue_of(call);
  const std::lock_guard lock(mutex_);
  queues_[call.result] = queue;
}

// The first that the call names, or else its command buffer's.
cl_command_queue Dropper::queue_of(const api::Call& call) {
  if (const auto position = call.function.position_of(Part::queue)) {
    const auto queues = call.words_in(*position);
    if (!queues.empty() && queues[0] != 0) return reinterpret_cast<cl_command_queue>(queues[0]);
  }
  const std::lock_guard lock(mutex_);
  const auto found = queues_.find(call.argument(Part::command_buffer));
  return found == queues_.end() ? nullptr : found->second;
}

void Dropper::enqueue_marker(api::Call& call) {
  auto* wanted = call.pointer<cl_event>(Part::event);
  // An event that passes to the program must be made where the wrappers beneath see it.
  const cl_icd_dispatch& driver = wanted ? api::Wrapper::next() : api::Wrapper::own();
  cl_event marker = nullptr;
  const cl_int status =
      driver.clEnqueueMarkerWithWaitList(queue_of(call), list_length(call, Part::wait_list),
                                         call.pointer<const cl_event>(Part::wait_list), &marker);
  if (status != CL_SUCCESS) return call.fail(status);
  if (call.argument(Part::blocking) != CL_FALSE) api::Wrapper::own().clWaitForEvents(1, &marker);
  if (wanted) {
    *wanted = marker;
  } else {
    driver.clReleaseEvent(marker);
  }
}

// Through next(), since its sync point passes to the program.
void Dropper::record_barrier(api::Call& call) {
  constexpr const char* name = "clCommandBarrierWithWaitListKHR";
  cl_command_queue queue = queue_of(call);
  cl_platform_id platform = queue ? platform_of(queue) : nullptr;
  void* target =
      platform ? api::Wrapper::next().clGetExtensionFunctionAddressForPlatform(platform, name) : nullptr;
  if (!target) return call.fail(CL_INVALID_COMMAND_BUFFER_KHR);
  const api::Function& row = api::version_for(*api::find_function(name), platform, api::Wrapper::own());
  api::Call barrier{row, target};
  for (const Part part : {Part::command_buffer, Part::queue, Part::sync_list, Part::sync_point})
    barrier.arguments[*row.position_of(part)] = call.argument(part);
  barrier.arguments[*row.parameters[*row.position_of(Part::sync_list)].length] =
      list_length(call, Part::sync_list);
  barrier.proceed();
  call.fail(*barrier.status());
}

bool Dropper::is_dropped(api::Word command) {
  const std::lock_guard lock(mutex_);
  return dropped_.contains(command);
}

}  // namespace ocltst::fault
