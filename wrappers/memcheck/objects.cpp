#include "objects.hpp"

#include <utility>

#include <ocltst/common/allocations.hpp>
#include <ocltst/common/gates.hpp>
#include <ocltst/common/programs.hpp>

namespace ocltst::memcheck {
namespace {

using api::Type;

bool is_in_order(cl_command_queue queue) {
  const auto properties = ask<cl_bitfield>(driver().clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES);
  return (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
}

void follow_new_queue(State& state, api::Word handle) {
  auto* const made = reinterpret_cast<cl_command_queue>(handle);
  const auto queue =
      std::make_shared<Queue>(Queue{{handle},
                                    ask<cl_context>(driver().clGetCommandQueueInfo, made, CL_QUEUE_CONTEXT),
                                    ask<cl_device_id>(driver().clGetCommandQueueInfo, made, CL_QUEUE_DEVICE),
                                    is_in_order(made)});
  const std::lock_guard lock(state.mutex);
  state.order.add_queue(queue);
}

void follow_changed_queue(State& state, api::Word handle) {
  const bool in_order = is_in_order(reinterpret_cast<cl_command_queue>(handle));
  const std::lock_guard lock(state.mutex);
  if (const auto queue = state.order.queue(handle)) state.order.set_in_order(*queue, in_order);
}

// Of a command buffer, a semaphore, or whatever else an extension makes.
void follow_new_handle(State& state, const api::Call& call) {
  state.order.forget_semaphore(call.result);
  const auto original =
      call.function.does(api::Effect::clones) ? state.recordings.find(call.arguments[0]) : nullptr;
  const QueuePtr queue = state.order.queue(common::queue_of(call));
  if (!queue) return;
  auto recording = std::make_shared<Recording>(original ? *original : Recording());
  static_cast<Counted&>(*recording) = {call.result};
  recording->queue = queue;
  state.recordings.add(recording);
}

void follow_new_object(State& state, const api::Call& call, const Origin& origin) {
  const Type type = call.function.result.type;
  if (type == Type::queue) return follow_new_queue(state, call.result);
  const MemoryPtr memory = type == Type::mem || type == Type::svm ? describe_memory(call, origin) : nullptr;
  const std::lock_guard lock(state.mutex);
  if (memory) state.memories.add(memory, call);
  if (type == Type::context) state.contexts.add(std::make_shared<Counted>(Counted{call.result}));
  if (type == Type::event) state.order.add_gate(call.result);
  if (type == Type::handle) follow_new_handle(state, call);
}

// A build's callback may make kernels and launch them before the call returns.
void proceed_with_program(State& state, api::Call& call) {
  const auto program_of = [&](api::Word handle) {
    const std::lock_guard lock(state.mutex);
    const auto found = state.kernels.programs.find(handle);
    return found ? *found : Program();
  };
  const auto code_given = [&] { return std::make_shared<Code>(ingredients_given_by(call, program_of)); };
  if (call.function.result.type == Type::program) {
    call.proceed();
    if (call.result == 0) return;
    auto program = std::make_shared<Program>(Program{{call.result}, common::source_of(call), code_given()});
    const std::lock_guard lock(state.mutex);
    return state.kernels.programs.add(program);
  }
  const auto exchange_code = [&](std::shared_ptr<Code> code) {
    const std::lock_guard lock(state.mutex);
    const auto program = state.kernels.programs.find(call.arguments[0]);
    return program ? std::exchange(program->code, std::move(code)) : nullptr;
  };
  std::shared_ptr<Code> former = exchange_code(code_given());
  call.proceed();
  if (call.status() != CL_SUCCESS) exchange_code(std::move(former));
}

// Before the program releases it.
void keep_for_kernels(const std::shared_ptr<Program>& program) {
  if (!program || program->kept || program->kernels == 0 || program->references != program->kernels + 1)
    return;
  auto* const handle = reinterpret_cast<cl_program>(program->handle);
  if (driver().clRetainProgram(handle) == CL_SUCCESS) program->kept.reset(handle, driver().clReleaseProgram);
}

void proceed_with_query(State& state, api::Call& call) {
  call.proceed();
  auto* const count = call.pointer<cl_uint>(api::Part::answer);
  if (call.argument(api::Part::question) != CL_PROGRAM_REFERENCE_COUNT || call.status() != CL_SUCCESS ||
      !count)
    return;
  const std::lock_guard lock(state.mutex);
  if (const auto program = state.kernels.programs.find(call.arguments[0]); program && program->kept) --*count;
}

}  // namespace

void proceed_and_follow(State& state, api::Call& call, const Origin& origin) {
  const api::Function& function = call.function;
  if (function.does(api::Effect::queries)) return proceed_with_query(state, call);
  if (function.does(api::Effect::builds) || function.result.type == Type::program)
    return proceed_with_program(state, call);

  cl_uint count = 0;
  const auto list = std::ranges::find_if(function.parameters, [](const api::Parameter& parameter) {
    return parameter.type == Type::kernel && parameter.length_needed;
  });
  if (list != function.parameters.end() && call.arguments[*list->length_needed] == 0)
    call.arguments[*list->length_needed] = reinterpret_cast<api::Word>(&count);
  call.proceed();
  if (call.status() != CL_SUCCESS) return;

  if (function.result.lifetime == api::Lifetime::created) follow_new_object(state, call, origin);
  if (function.does(api::Effect::configures) && function.parameters[0].type == Type::queue)
    follow_changed_queue(state, call.arguments[0]);
  const std::lock_guard lock(state.mutex);
  state.kernels.follow(call, state.memories);
  if (!function.does(api::Effect::updates)) return;
  if (const auto recording = state.recordings.find(call.argument(api::Part::command_buffer))) {
    std::erase_if(recording->uses, [](const Use& use) { return !use.access; });
    recording->is_unlimited = true;
  }
}

template <typename Object, typename Release>
void Lifetimes::add(const std::shared_ptr<Object>& object, bool is_retained, Release release) {
  if (!object) return;
  changes_.push_back(
      [=] { is_retained ? static_cast<void>(++object->references) : static_cast<void>(release(object)); });
}

void Lifetimes::look_up(const api::Parameter& parameter, api::Word handle) {
  const bool retains = parameter.lifetime == api::Lifetime::retained;
  const auto from = [&](auto& owner) { return [&owner](const auto& object) { owner.release(object); }; };
  switch (parameter.type) {
    case Type::context:
      if (const auto context = state_.contexts.find(handle); context && !retains && context->references == 1)
        workshops_ = state_.take_workshops(reinterpret_cast<cl_context>(handle));
      return add(state_.contexts.find(handle), retains, from(state_.contexts));
    case Type::queue:
      return add(state_.order.queue(handle), retains, from(state_.order));
    case Type::mem:
      return add(state_.memories.object(handle), retains, from(state_.memories));
    case Type::svm:
      return add(state_.memories.allocation(handle), retains, from(state_.memories));
    case Type::program:
      if (!retains) keep_for_kernels(state_.kernels.programs.find(handle));
      return add(state_.kernels.programs.find(handle), retains, from(state_.kernels.programs));
    case Type::kernel:
      return add(state_.kernels.kernels.find(handle), retains, from(state_.kernels));
    case Type::event:
      return add(state_.order.events.find(handle), retains, from(state_.order.events));
    case Type::handle:
      return add(state_.recordings.find(handle), retains, from(state_.recordings));
    case Type::sampler:  // A snapshot may name it.
      if (!retains) state_.forget_snapshots();
      return;
    default:
      return;
  }
}

Lifetimes::Lifetimes(State& state, const api::Call& call) : state_(state) {
  const auto& parameters = call.function.parameters;
  for (size_t position = 0; position < parameters.size(); ++position) {
    const api::Parameter& parameter = parameters[position];
    if (parameter.lifetime != api::Lifetime::retained && parameter.lifetime != api::Lifetime::released)
      continue;
    if (parameter.type == Type::svm && !common::frees(call, position)) continue;
    const std::lock_guard lock(state.mutex);
    for (const api::Word handle : call.words_in(position)) look_up(parameter, handle);
  }
  workshops_.clear();
}

void Lifetimes::apply() const {
  if (changes_.empty()) return;
  const std::lock_guard lock(state_.mutex);
  for (const auto& change : changes_) change();
}

}  // namespace ocltst::memcheck
