#include "callbacks.hpp"

#include "rows.hpp"

namespace ocltst::fault {
namespace {

// The row of the callback that the function takes, if both take user data.
const api::Function* prototype_of(const api::Function& function) {
  const auto position = function.position_of(Part::callback);
  if (!position || !function.position_of(Part::user_data)) return nullptr;
  const api::Function* prototype = api::row_of(function.parameters[*position]);
  return prototype && prototype->position_of(Part::user_data) ? prototype : nullptr;
}

// It stands for any prototype, since the caller removes the arguments.
void ignore_callback() {}

struct Filtered {
  std::function<cl_int(cl_event, cl_int)> filter;
  void* callback;
  api::Word data;
  bool comes_once;  // An extension's may come any number of times.
};

void call_through_filter(api::Call& call) {
  api::Word& data = call.arguments[*call.function.position_of(Part::user_data)];
  api::Word& status = call.arguments[*call.function.position_of(Part::status)];
  auto* const filtered = reinterpret_cast<Filtered*>(data);
  auto* const event = reinterpret_cast<cl_event>(subject_of(call, api::Type::event));
  status = static_cast<api::Word>(filtered->filter(event, static_cast<cl_int>(status)));
  data = filtered->data;
  call.target = filtered->callback;
  if (filtered->comes_once) delete filtered;
  call.proceed();
}

}  // namespace

bool has_callback(const api::Call& call) { return call.argument(Part::callback) != 0; }

bool mute_callback(api::Call& call) {
  if (!has_callback(call)) return false;
  call.arguments[*call.function.position_of(Part::callback)] = reinterpret_cast<api::Word>(ignore_callback);
  return true;
}

// The callback has to be about the call's first argument, which clLinkProgram's is not, and take no more than
// a status beside.
bool can_call_back_early(const api::Function& function) {
  const api::Function* prototype = prototype_of(function);
  if (!prototype) return false;
  const api::Parameter& given = function.parameters.front();
  const api::Parameter& taken = prototype->parameters.front();
  return given.is_handle() && !given.is_indirect() && given.type == taken.type &&
         (given.type != api::Type::handle || given.group == taken.group) &&
         prototype->parameters.size() == (prototype->position_of(Part::status) ? 3U : 2U);
}

void call_back(const api::Call& call) {
  api::Call back{*prototype_of(call.function), call.pointer<void>(Part::callback), {call.arguments[0]}};
  for (const Part part : {Part::status, Part::user_data}) {
    if (const auto position = back.function.position_of(part))
      back.arguments[*position] = call.argument(part);
  }
  back.proceed();
}

bool calls_back_with_status(const api::Function& function) {
  const api::Function* prototype = prototype_of(function);
  return prototype && prototype->position_of(Part::status);
}

void proceed_with_filter(api::Call& call, std::function<cl_int(cl_event, cl_int)> filter) {
  void* const filtering = api::make_thunk(*prototype_of(call.function), nullptr, call_through_filter);
  if (!filtering) return call.proceed();
  auto* filtered = new Filtered{std::move(filter), call.pointer<void>(Part::callback),
                                call.argument(Part::user_data), call.function.slot.has_value()};
  call.arguments[*call.function.position_of(Part::callback)] = reinterpret_cast<api::Word>(filtering);
  call.arguments[*call.function.position_of(Part::user_data)] = reinterpret_cast<api::Word>(filtered);
  call.proceed();
  if (call.status() != CL_SUCCESS) delete filtered;
}

}  // namespace ocltst::fault
