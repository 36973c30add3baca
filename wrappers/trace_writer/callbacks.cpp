#include "callbacks.hpp"

#include <algorithm>

namespace ocltst::trace {
namespace {

constexpr const char* callback_rows[] = {
    "context_error_callback(string errinfo, bytes private_info[cb], size cb, user_data user_data) -> void",
    "context_callback(context context, user_data user_data) -> void",
    "event_callback(event event, enum:execution_status event_command_status, user_data user_data) -> void",
    "mem_callback(mem memobj, user_data user_data) -> void",
    "native_kernel_callback(pointer args) -> void",
    "program_callback(program program, user_data user_data) -> void",
    "svm_free_callback(queue queue, uint count, svm svm_pointers[count], user_data user_data) -> void",
};

const api::Function* find_callback(const std::string& name) {
  static const auto* const built_in = [] {
    auto* rows = new std::vector<api::Function>;  // Callbacks come while a program exits.
    for (const char* row : callback_rows) {
      rows->push_back(api::parse_row(row));
      rows->back().id = api::functions().size() + rows->size();
    }
    return rows;
  }();
  const auto found = std::ranges::find(*built_in, name, &api::Function::name);
  return found != built_in->end() ? &*found : api::find_function(name);
}

}  // namespace

bool intercept_callbacks(api::Call& call, api::CallHandler handler) {
  bool sees_all = true;
  for (size_t position = 0; position < call.function.parameters.size(); ++position) {
    const api::Parameter& parameter = call.function.parameters[position];
    if (parameter.type != api::Type::callback || call.arguments[position] == 0) continue;
    const api::Function* row =
        parameter.is_indirect() ? nullptr : find_callback(parameter.group + "_callback");
    void* thunk = row ? api::make_thunk(*row, call.pointer<void>(position), handler) : nullptr;
    if (thunk) call.arguments[position] = reinterpret_cast<api::Word>(thunk);
    sees_all = sees_all && thunk;
  }
  return sees_all;
}

}  // namespace ocltst::trace
