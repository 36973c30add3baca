// Calls that would depend on GL or on the driver's choices, and the plain ones that are made in their place.
#include <ocltst/replay/script/plain_steps.hpp>

#include "loader.hpp"

namespace ocltst::replay {

Index Loader::add_for(const trace::Call& call, Step step) {
  step.number = call.number;
  step.inside = current_.inside;
  return add(std::move(step), current_.entered);
}

Index Loader::add_as(const trace::Call& call, std::string_view function, std::vector<Operand> operands,
                     Index result) {
  return add_for(call, call_step(function, std::move(operands), result));
}

bool Loader::add_stand_in(const trace::Call& call) {
  const api::Function& function = *call.function;
  const auto operand = [&](size_t position) { return operands_.of(call, position, current_.attached); };
  const bool is_about_sharing = capture::makes_shared_object(function) ||
                                capture::acquires_shared_objects(function) ||
                                capture::releases_shared_objects(function);
  const bool makes_event_of_fence = capture::makes_event_of_fence(function);
  const bool makes_context = function.result.type == api::Type::context && call.argument(Part::properties);
  const bool picks_devices = makes_context && call.argument(Part::flags);
  const bool makes_context_of_gl = makes_context && !picks_devices &&
                                   std::ranges::count(call.argument(Part::properties)->items,
                                                      "CL_GL_CONTEXT_KHR", &trace::Value::name) > 0;
  if ((is_about_sharing || makes_event_of_fence || makes_context_of_gl) && call.status != CL_SUCCESS)
    throw Unreplayable("it failed, and a replay has no GL to fail with");
  const auto made_kernels = std::ranges::find(function.parameters, api::Type::kernel, &api::Parameter::type);
  if (capture::makes_shared_object(function) || current_.attached.shape) {
    add_plain_object(call);
  } else if (is_about_sharing) {
    add_shared_transfers(call);
  } else if (makes_event_of_fence) {
    const Index event = operands_.define(call.returned, api::Type::event);
    const Index made = event_makers_[event] = add_as(call, "clCreateUserEvent", {operand(0)}, event);
    script_
        .steps[add_as(call, "clSetUserEventStatus",
                      {variable_operand(event), number_operand(CL_COMPLETE, "CL_COMPLETE")})]
        .leader = made;
  } else if (picks_devices) {
    // Programs try one type after another.
    if (!call.returned.is_new) return true;
    add_as(call, "clCreateContext",
           {operand(*function.position_of(Part::properties)), number_operand(1),
            array_operand("cl_device_id[]", {variable_operand(device_variable)})},
           operands_.define(call.returned, api::Type::context));
  } else if (made_kernels != function.parameters.end() && !current_.attached.kernel_names.empty()) {
    const std::vector<trace::Value>& kernels =
        call.arguments[made_kernels - function.parameters.begin()].items;
    for (const auto& [place, name] : current_.attached.kernel_names) {
      if (place >= kernels.size() || !kernels[place].is_new) continue;
      add_as(call, "clCreateKernel", {operand(0), {.kind = Operand::Kind::text, .index = name}},
             operands_.define(kernels[place], api::Type::kernel));
    }
  } else {
    return false;
  }
  return true;
}

void Loader::add_plain_object(const trace::Call& call) {
  if (!current_.attached.shape || !call.returned.is_new)
    throw Unreplayable("the driver did not describe the object");
  capture::Shape shape = *current_.attached.shape;
  // It would need a buffer beneath it, and a kernel reads a plain image of one row in the same way.
  if (shape.type == CL_MEM_OBJECT_IMAGE1D_BUFFER) shape.type = CL_MEM_OBJECT_IMAGE1D;
  const Operand context = operands_.of(call, 0, current_.attached);
  const auto position = call.function->position_of(Part::flags);
  const Operand flags = position ? operands_.of(call, *position, current_.attached) : Operand();
  if ((flags.number & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY)) != 0)
    throw Unreplayable("the host may not copy the object's contents");
  const Index object = operands_.define(call.returned, api::Type::mem);
  shapes_[object] = shape;
  add_for(call, creation_step(script_, object, context, flags, shape));
}

// An acquire writes what GL had put there, and a release reads what GL was then given.
void Loader::add_shared_transfers(const trace::Call& call) {
  const Step given{.function = call.function, .operands = operands_.of(call, current_.attached)};
  const auto or_null = [&](Part part) { return given.operand(part) ? *given.operand(part) : null_operand; };
  const Operand queue = or_null(Part::queue);
  const bool is_acquire = capture::acquires_shared_objects(*call.function);
  const Operand zero;
  for (size_t place = 0; place < given.items_of(Part::objects).size(); ++place) {
    const Operand& object = given.items_of(Part::objects)[place];
    const auto found = shapes_.find(object.index);
    if (found == shapes_.end()) continue;
    const capture::Shape& shape = found->second;
    const Index block = operands_.add_block(
        {.name = is_acquire ? "input" : "output", .size = shape.size, .is_poisoned = !is_acquire});
    Step transfer = transfer_step(is_acquire ? Direction::to_device : Direction::to_host, queue, object.index,
                                  block, {.shape = shape});
    *transfer.operand(Part::blocking) = number_operand(CL_FALSE, "CL_FALSE");
    const size_t wait_list = transfer.function->position_of(Part::wait_list).value_or(0);
    transfer.operands[wait_list - 1] = number_operand(given.items_of(Part::wait_list).size());
    transfer.operands[wait_list] = or_null(Part::wait_list);
    Step expectation = part_of(add_for(call, std::move(transfer)), Step::Kind::expect);
    expectation.pointer = variable_operand(block);
    expectation.rows = {shape.size};
    awaited_[{call.id, place}] = {.expectation = std::move(expectation), .block = is_acquire ? block : none};
  }
  follow_objects(
      call, add_as(call, "clEnqueueBarrierWithWaitList", {queue, zero, null_operand, or_null(Part::event)}));
}

}  // namespace ocltst::replay
