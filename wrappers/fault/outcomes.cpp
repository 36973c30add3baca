#include "outcomes.hpp"

#include <CL/cl_ext.h>

#include <algorithm>
#include <cstring>

#include "callbacks.hpp"
#include "rows.hpp"

namespace ocltst::fault {
namespace {

// Answers the info query that `call` is.
void answer_query(api::Call& call, const void* bytes, size_t size) {
  const size_t position = *call.function.position_of(Part::answer);
  void* value = call.pointer<void>(position);
  const bool fits = !value || call.length_of(position) >= size;
  call.result = static_cast<api::Word>(fits ? CL_SUCCESS : CL_INVALID_VALUE);
  if (!fits) return;
  if (value) std::memcpy(value, bytes, size);
  const auto needed = call.function.parameters[position].length_needed;
  if (needed && call.arguments[*needed] != 0) *call.pointer<size_t>(*needed) = size;
}

// The program that the call builds, unless it makes a new one; else 0.
api::Word program_built_by(const api::Call& call) {
  return call.function.does(Effect::builds) ? subject_of(call, api::Type::program) : 0;
}

// Asks again, for a little memory of the plainest kind.
bool allocate_token(api::Call& call) {
  constexpr size_t token_size = 4096;
  api::Call modest = call;
  for (size_t position = 0; position < call.function.parameters.size(); ++position) {
    const api::Parameter& parameter = call.function.parameters[position];
    if (!parameter.is_handle() && !parameter.out) modest.arguments[position] = 0;
  }
  modest.arguments[*call.function.position_of(Part::size)] = token_size;
  modest.proceed();
  call.result = modest.result;
  return call.result != 0;
}

}  // namespace

void Failures::fail(api::Call& call, int32_t error) {
  call.fail(error);
  const auto& parameters = call.function.parameters;
  const bool finds_none = call.function.does(Effect::discovers) &&
                          (error == CL_PLATFORM_NOT_FOUND_KHR || error == CL_DEVICE_NOT_FOUND);
  for (size_t position = 0; position < parameters.size(); ++position) {
    const api::Parameter& parameter = parameters[position];
    const auto count = parameter.length_needed;
    if (finds_none && parameter.is_handle() && count && call.arguments[*count] != 0)
      *call.pointer<cl_uint>(*count) = 0;
    const bool receives_statuses = parameter.type == api::Type::status && parameter.out && parameter.length;
    if (error == CL_INVALID_BINARY && receives_statuses && call.arguments[position] != 0)
      std::fill_n(call.pointer<cl_int>(position), call.length_of(position), error);
  }
  const api::Word program = program_built_by(call);
  if (program == 0 || (error != CL_BUILD_PROGRAM_FAILURE && error != CL_COMPILE_PROGRAM_FAILURE)) return;
  {
    const std::lock_guard lock(mutex_);
    failed_builds_.insert(program);
  }
  if (has_callback(call) && can_call_back_early(call.function)) call_back(call);
}

void Failures::follow(api::Call& call) {
  // A new program may have the handle of one that was released.
  const api::Word fresh =
      call.function.result.type == api::Type::program ? call.result : program_built_by(call);
  const api::Word asked = query_position(call.function) ? subject_of(call, api::Type::program) : 0;
  if (fresh == 0 && asked == 0) return;
  const std::lock_guard lock(mutex_);
  failed_builds_.erase(fresh);
  if (!failed_builds_.contains(asked)) return;
  constexpr cl_build_status status = CL_BUILD_ERROR;
  constexpr char log[] = "error: this failure was injected by ocltst's fault wrapper\n";
  if (call.argument(Part::question) == CL_PROGRAM_BUILD_STATUS) answer_query(call, &status, sizeof status);
  if (call.argument(Part::question) == CL_PROGRAM_BUILD_LOG) answer_query(call, log, sizeof log);
}

bool hide_failure(api::Call& call) {
  const auto status = call.status();
  if (status == CL_SUCCESS) return false;
  if (!status && allocates_by_size(call.function)) return allocate_token(call);
  if (call.function.does(Effect::gives_address)) {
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
