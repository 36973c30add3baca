#include "callbacks.hpp"

namespace ocltst::trace {

bool intercept_callbacks(api::Call& call, api::CallHandler handler) {
  bool sees_all = true;
  for (size_t position = 0; position < call.function.parameters.size(); ++position) {
    const api::Parameter& parameter = call.function.parameters[position];
    if (parameter.type != api::Type::callback || call.arguments[position] == 0) continue;
    const api::Function* row = parameter.is_indirect() ? nullptr : api::row_of(parameter);
    void* thunk = row ? api::make_thunk(*row, call.pointer<void>(position), handler) : nullptr;
    if (thunk) call.arguments[position] = reinterpret_cast<api::Word>(thunk);
    sees_all = sees_all && thunk;
  }
  return sees_all;
}

}  // namespace ocltst::trace
