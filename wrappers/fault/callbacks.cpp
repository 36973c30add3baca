#include "callbacks.hpp"

#include <memory>

#include "rows.hpp"

namespace ocltst::fault {
namespace {

using EventCallback = void (*)(cl_event, cl_int, void*);

// The kind of callback that the function takes along with user data, or "".
std::string_view callback_kind(const api::Function& function) {
  const auto position = first_of(function, api::Type::callback);
  if (!position || !first_of(function, api::Type::user_data)) return "";
  return function.parameters[*position].group;
}

// It stands for any prototype, since the caller removes the arguments.
void ignore_callback() {}

}  // namespace

bool has_callback(const api::Call& call) {
  const auto position = first_of(call.function, api::Type::callback);
  return position && call.arguments[*position] != 0;
}

bool mute_callback(api::Call& call) {
  if (!has_callback(call)) return false;
  call.arguments[*first_of(call.function, api::Type::callback)] =
      reinterpret_cast<api::Word>(ignore_callback);
  return true;
}

// The callback has to be about the call's first argument, which clLinkProgram's is not.
bool can_call_back_early(const api::Function& function) {
  const std::string_view kind = callback_kind(function);
  if (kind.empty()) return false;
  const api::Type subject = function.parameters.front().type;
  return (kind == "event" && subject == api::Type::event) || (kind == "mem" && subject == api::Type::mem) ||
         (kind == "program" && subject == api::Type::program) ||
         (kind == "context" && subject == api::Type::context);
}

void call_back(const api::Call& call) {
  const size_t callback = *first_of(call.function, api::Type::callback);
  void* data = call.pointer<void>(*first_of(call.function, api::Type::user_data));
  if (takes_event_callback(call.function)) {
    const auto awaited = static_cast<cl_int>(argument(call, "command_exec_callback_type"));
    handle<EventCallback>(call, callback)(handle<cl_event>(call, 0), awaited, data);
  } else {
    handle<void (*)(void*, void*)>(call, callback)(call.pointer<void>(0), data);
  }
}

bool takes_event_callback(const api::Function& function) { return callback_kind(function) == "event"; }

void proceed_with_filter(api::Call& call, std::function<cl_int(cl_event, cl_int)> filter) {
  struct Filtered {
    std::function<cl_int(cl_event, cl_int)> filter;
    EventCallback callback;
    void* data;
  };
  const EventCallback filtering = [](cl_event event, cl_int status, void* data) {
    const std::unique_ptr<Filtered> filtered(static_cast<Filtered*>(data));
    filtered->callback(event, filtered->filter(event, status), filtered->data);
  };
  const size_t callback = *first_of(call.function, api::Type::callback);
  const size_t data = *first_of(call.function, api::Type::user_data);
  auto* filtered =
      new Filtered{std::move(filter), handle<EventCallback>(call, callback), call.pointer<void>(data)};
  call.arguments[callback] = reinterpret_cast<api::Word>(filtering);
  call.arguments[data] = reinterpret_cast<api::Word>(filtered);
  call.proceed();
  if (call.status() != CL_SUCCESS) delete filtered;
}

}  // namespace ocltst::fault
