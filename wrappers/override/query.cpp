#include "query.hpp"

namespace ocltst::override {

using api::Part;

std::optional<int64_t> question_of(const api::Call& call, std::string_view group) {
  const api::Function& function = call.function;
  const auto question = function.position_of(Part::question);
  if (!question || !function.position_of(Part::answer) || function.parameters[*question].group != group)
    return std::nullopt;
  const api::Parameter& answer = function.parameters[*function.position_of(Part::answer)];
  if (!answer.length || !answer.length_needed) return std::nullopt;
  return call.arguments[*question];
}

std::optional<std::string> whole_answer(api::Call& call) {
  const size_t position = call.function.position_of(Part::answer).value();
  const api::Parameter& answer = call.function.parameters[position];
  std::string bytes;
  size_t size = 0;
  const auto ask = [&](char* into) {
    api::Call asked = call;
    asked.arguments[position] = reinterpret_cast<api::Word>(into);
    asked.arguments[answer.length.value()] = bytes.size();
    asked.arguments[answer.length_needed.value()] = reinterpret_cast<api::Word>(&size);
    asked.proceed();
    call.result = asked.result;
    return call.status() == CL_SUCCESS;
  };
  if (!ask(nullptr)) return std::nullopt;
  bytes.resize(size);
  if (size > 0 && !ask(bytes.data())) return std::nullopt;
  return bytes;
}

void* room_for_answer(api::Call& call, size_t size) {
  const size_t position = call.function.position_of(Part::answer).value();
  void* const room = call.pointer<void>(position);
  if (room && call.length_of(position) < size) {
    call.fail(CL_INVALID_VALUE);
    return nullptr;
  }
  if (auto* needed = call.pointer<size_t>(call.function.parameters[position].length_needed.value()))
    *needed = size;
  call.result = CL_SUCCESS;
  return room;
}

void give_answer(api::Call& call, std::string_view bytes) {
  if (void* room = room_for_answer(call, bytes.size())) std::ranges::copy(bytes, static_cast<char*>(room));
}

}  // namespace ocltst::override
