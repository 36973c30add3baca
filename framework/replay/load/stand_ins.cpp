// Calls that would depend on GL or on the driver's choices, and the plain ones that are made in their place.
#include <ocltst/api/names.hpp>

#include "loader.hpp"

namespace ocltst::replay {
namespace {

// For a struct of numbers and null handles.
Operand flat_struct(api::Type type, const void* bytes) {
  const api::Function& row = *api::row_of({.type = type});
  const api::Call given = api::members_of(row, bytes);
  std::vector<Operand> members;
  for (const api::Parameter& field : row.parameters) {
    Operand& member = members.emplace_back(number_operand(given.arguments[members.size()]));
    if (field.type == api::Type::enumeration)
      member.spelling = interned(api::enum_name(field.group, static_cast<int64_t>(member.number)));
  }
  return struct_operand(row, std::move(members));
}

Operand three_sizes(const std::array<size_t, 3>& sizes) {
  return array_operand("size_t[]",
                       {number_operand(sizes[0]), number_operand(sizes[1]), number_operand(sizes[2])});
}

const Operand null_pointer = number_operand(0, "NULL");

}  // namespace

Index Loader::add_as(const trace::Call& call, std::string_view function, std::vector<Operand> operands,
                     Index result) {
  Step step{.function = api::find_function(function),
            .number = call.number,
            .inside = current_.inside,
            .result = result,
            .status = CL_SUCCESS};
  step.operands = std::move(operands);
  step.operands.resize(step.function->parameters.size(), null_pointer);
  return add(std::move(step), current_.entered);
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
  Variable& made = script_.variables[object];
  made.flags = flags.number;
  made.size = shape.size;
  if (shape.type == CL_MEM_OBJECT_BUFFER) {
    add_as(call, "clCreateBuffer", {context, flags, number_operand(shape.size)}, object);
    return;
  }
  const auto region = api::region_of(shape.description());
  made.size = region[0] * region[1] * region[2];
  made.image_type = shape.type;
  const cl_image_format format{static_cast<cl_uint>(shape.channel_order),
                               static_cast<cl_uint>(shape.channel_type)};
  const cl_image_desc image = shape.description();
  add_as(call, "clCreateImage",
         {context, flags, flat_struct(api::Type::image_format, &format),
          flat_struct(api::Type::image_desc, &image)},
         object);
}

// An acquire writes what GL had put there, and a release reads what GL was then given.
void Loader::add_shared_transfers(const trace::Call& call) {
  const Step given{.function = call.function, .operands = operands_.of(call, current_.attached)};
  const auto or_null = [&](Part part) { return given.operand(part) ? *given.operand(part) : null_pointer; };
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
    const bool is_buffer = shape.type == CL_MEM_OBJECT_BUFFER;
    std::vector<Operand> operands = {queue, object, number_operand(CL_FALSE, "CL_FALSE")};
    if (is_buffer) {
      operands.insert(operands.end(), {zero, number_operand(shape.size)});
    } else {
      operands.insert(operands.end(),
                      {three_sizes({}), three_sizes(api::region_of(shape.description())), zero, zero});
    }
    operands.insert(operands.end(),
                    {variable_operand(block), number_operand(given.items_of(Part::wait_list).size()),
                     or_null(Part::wait_list)});
    const std::string function =
        std::string(is_acquire ? "clEnqueueWrite" : "clEnqueueRead") + (is_buffer ? "Buffer" : "Image");
    Step expectation = part_of(add_as(call, function, std::move(operands)), Step::Kind::expect);
    expectation.pointer = variable_operand(block);
    expectation.rows = {shape.size};
    awaited_[{call.id, place}] = {.expectation = std::move(expectation), .block = is_acquire ? block : none};
  }
  follow_objects(
      call, add_as(call, "clEnqueueBarrierWithWaitList", {queue, zero, null_pointer, or_null(Part::event)}));
}

}  // namespace ocltst::replay
