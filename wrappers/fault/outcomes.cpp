#include "outcomes.hpp"

#include <algorithm>
#include <cstring>

#include <ocltst/api/wrapper.hpp>

#include "callbacks.hpp"
#include "rows.hpp"

namespace ocltst::fault {
namespace {

using api::FunctionId;

// Answers the info query that `call` is.
void answer_query(api::Call& call, const void* bytes, size_t size) {
  void* value = reinterpret_cast<void*>(argument(call, "param_value"));
  const bool fits = !value || argument(call, "param_value_size") >= size;
  call.result = static_cast<api::Word>(fits ? CL_SUCCESS : CL_INVALID_VALUE);
  if (!fits) return;
  if (value) std::memcpy(value, bytes, size);
  if (auto* needed = reinterpret_cast<size_t*>(argument(call, "param_value_size_ret"))) *needed = size;
}

}  // namespace

void Failures::fail(api::Call& call, int32_t error) {
  call.fail(error);
  if (error == CL_PLATFORM_NOT_FOUND_KHR && is(call, FunctionId::clGetPlatformIDs)) {
    if (auto* count = reinterpret_cast<cl_uint*>(argument(call, "num_platforms"))) *count = 0;
  } else if (error == CL_DEVICE_NOT_FOUND && is(call, FunctionId::clGetDeviceIDs)) {
    if (auto* count = reinterpret_cast<cl_uint*>(argument(call, "num_devices"))) *count = 0;
  } else if (error == CL_INVALID_BINARY) {
    auto* statuses = reinterpret_cast<cl_int*>(argument(call, "binary_status"));
    if (statuses) std::fill_n(statuses, argument(call, "num_devices"), error);
  } else if ((error == CL_BUILD_PROGRAM_FAILURE && is(call, FunctionId::clBuildProgram)) ||
             (error == CL_COMPILE_PROGRAM_FAILURE && is(call, FunctionId::clCompileProgram))) {
    {
      const std::lock_guard lock(mutex_);
      failed_builds_.insert(call.arguments[0]);
    }
    if (has_callback(call)) call_back(call);
  }
}

void Failures::follow(api::Call& call) {
  const bool asks = is(call, FunctionId::clGetProgramBuildInfo);
  const bool builds = is(call, FunctionId::clBuildProgram) || is(call, FunctionId::clCompileProgram);
  if (!asks && !builds && call.function.result.type != api::Type::program) return;
  const std::lock_guard lock(mutex_);
  if (!asks) {
    // A new program may have the handle of one that was released.
    failed_builds_.erase(builds ? call.arguments[0] : call.result);
  } else if (failed_builds_.contains(call.arguments[0])) {
    constexpr cl_build_status status = CL_BUILD_ERROR;
    constexpr char log[] = "error: this failure was injected by ocltst's fault wrapper\n";
    if (argument(call, "param_name") == CL_PROGRAM_BUILD_STATUS) answer_query(call, &status, sizeof status);
    if (argument(call, "param_name") == CL_PROGRAM_BUILD_LOG) answer_query(call, log, sizeof log);
  }
}

void drop(api::Call& call) {
  call.fail(CL_SUCCESS);
  const auto queue = first_of(call.function, api::Type::queue);
  const auto event = event_position(call.function);
  if (!queue || !event) return;
  const auto blocking = first_of(call.function, api::Type::blocking);
  auto* wanted = call.pointer<cl_event>(*event);
  // An event that passes to the program must be made where the wrappers beneath see it.
  const cl_icd_dispatch& driver = wanted ? api::Wrapper::next() : api::Wrapper::own();
  cl_event marker = nullptr;
  const cl_int status = driver.clEnqueueMarkerWithWaitList(
      handle<cl_command_queue>(call, *queue), argument(call, "num_events_in_wait_list"),
      reinterpret_cast<const cl_event*>(argument(call, "event_wait_list")), &marker);
  if (status != CL_SUCCESS) return call.fail(status);
  if (blocking && call.arguments[*blocking] != CL_FALSE) api::Wrapper::own().clWaitForEvents(1, &marker);
  if (wanted) {
    *wanted = marker;
  } else {
    driver.clReleaseEvent(marker);
  }
}

bool hide_failure(api::Call& call) {
  const auto status = call.status();
  if (status == CL_SUCCESS) return false;
  if (is(call, FunctionId::clSVMAlloc)) {
    constexpr size_t token_size = 4096;
    call.result = reinterpret_cast<api::Word>(
        api::Wrapper::next().clSVMAlloc(handle<cl_context>(call, 0), CL_MEM_READ_WRITE, token_size, 0));
    return call.result != 0;
  }
  if (is_address_query(call.function)) {
    call.result = reinterpret_cast<api::Word>(+[] { return CL_INVALID_OPERATION; });
    return true;
  }
  if (!status) return false;
  if (call.function.result.type == api::Type::status) {
    call.result = CL_SUCCESS;
  } else {
    *call.pointer<cl_int>(*call.function.errcode) = CL_SUCCESS;
  }
  return true;
}

}  // namespace ocltst::fault
