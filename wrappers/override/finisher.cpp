#include "finisher.hpp"

namespace ocltst::override {
namespace {

using api::Effect;
using api::Wrapper;

// No call may block inside one.
thread_local int running_callbacks = 0;

void run_callback(api::Call& callback) {
  ++running_callbacks;
  callback.proceed();
  --running_callbacks;
}

// Some drivers never end a command that waits for a failed user event, so its gate counts as closed.
bool fails_gate(const api::Call& call) {
  return call.function.does(Effect::opens_gate) && static_cast<cl_int>(call.argument(api::Part::status)) < 0;
}

}  // namespace

void Finisher::begin() {
  gates_.clear();
  has_told_ = false;
}

void Finisher::watch_callbacks(api::Call& call) {
  const auto position = call.function.position_of(api::Part::callback);
  if (!position || call.arguments[*position] == 0) return;
  const api::Function* row = api::row_of(call.function.parameters[*position]);
  if (void* watched = row ? api::make_thunk(*row, call.pointer<void>(*position), run_callback) : nullptr) {
    call.arguments[*position] = reinterpret_cast<api::Word>(watched);
  } else if (!has_unwatched_callback_.exchange(true)) {
    Wrapper::note(api::NoteKind::warning,
                  "a callback cannot be watched, so later commands are only flushed: it might enqueue them");
  }
}

void Finisher::proceed(api::Call& call) {
  if (call.function.does(Effect::enqueues)) return proceed_with_command(call);
  call.proceed();
  const bool may_be_gate = call.function.result.type == api::Type::event ||
                           call.function.result.type == api::Type::handle ||
                           common::opens_gate(call.function);
  if (may_be_gate && call.status() == CL_SUCCESS && !fails_gate(call)) gates_.follow(call, Wrapper::own());
}

void Finisher::proceed_with_command(api::Call& command) {
  const cl_icd_dispatch& driver = Wrapper::own();
  // A queue counts as held from before the command is in it: another thread's may get right behind that.
  const bool opens = common::opens_gate(command.function);
  if (!opens) gates_.follow(command, driver);
  cl_event event = Wrapper::proceed_for_event(command);
  if (opens && command.status() == CL_SUCCESS) gates_.follow(command, driver);
  if (!event) return;
  const api::Word queue = common::queue_of(command);
  if (running_callbacks == 0 && !has_unwatched_callback_ && !gates_.hold(queue)) {
    // Not clFinish, which would also wait for what other threads enqueue meanwhile.
    driver.clWaitForEvents(1, &event);
  } else {
    if (queue != 0) driver.clFlush(reinterpret_cast<cl_command_queue>(queue));
    if (!has_told_.exchange(true)) {
      Wrapper::note(api::NoteKind::record,
                    "commands behind a user event or a semaphore, or from a callback, are only flushed");
    }
  }
  driver.clReleaseEvent(event);
}

}  // namespace ocltst::override
