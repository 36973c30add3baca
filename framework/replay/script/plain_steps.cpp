#include "plain_steps.hpp"

#include <ocltst/api/names.hpp>

namespace ocltst::replay {
namespace {

// For a struct of numbers and null handles.
Operand flat_struct(api::Type type, const void* bytes) {
  const api::Function& row = *api::row_of({.type = type});
  const api::Call given = api::members_of(row, bytes);
  std::vector<Operand> members;
  for (const api::Parameter& field : row.parameters) {
    const api::Word value = given.arguments[members.size()];
    members.push_back(field.type == api::Type::enumeration ? constant_operand(field.group, value)
                                                           : number_operand(value));
  }
  return struct_operand(row, std::move(members));
}

}  // namespace

Step call_step(std::string_view function, std::vector<Operand> operands, Index result) {
  Step step{.function = api::find_function(function), .result = result, .status = CL_SUCCESS};
  step.operands = std::move(operands);
  step.operands.resize(step.function->parameters.size(), null_operand);
  return step;
}

Operand sizes_operand(std::span<const uint64_t> sizes) {
  std::vector<Operand> items;
  for (const uint64_t size : sizes) items.push_back(number_operand(size));
  return items.empty() ? null_operand : array_operand("size_t[]", std::move(items));
}

Operand constant_operand(std::string_view group, uint64_t value) {
  return number_operand(value, interned(api::enum_name(group, static_cast<int64_t>(value))));
}

Step creation_step(Script& script, Index object, const Operand& context, const Operand& flags,
                   const capture::Shape& shape, const Operand& host) {
  Variable& made = script.variables[object];
  made.flags = flags.number;
  made.size = shape.size;
  if (!shape.is_image())
    return call_step("clCreateBuffer", {context, flags, number_operand(shape.size), host}, object);
  const cl_image_desc image = shape.description();
  const auto region = api::region_of(image);
  made.size = region[0] * region[1] * region[2];
  made.image_type = shape.type;
  const cl_image_format format{static_cast<cl_uint>(shape.channel_order),
                               static_cast<cl_uint>(shape.channel_type)};
  return call_step("clCreateImage",
                   {context, flags, flat_struct(api::Type::image_format, &format),
                    flat_struct(api::Type::image_desc, &image), host},
                   object);
}

Step transfer_step(Direction direction, const Operand& queue, Index object, Index block,
                   const capture::Extent& extent) {
  const bool writes = direction == Direction::to_device;
  const Operand blocking = number_operand(CL_TRUE, "CL_TRUE");
  const Operand device = variable_operand(object);
  const Operand host = variable_operand(block);
  const Operand size = number_operand(extent.shape.size);
  const Operand zero;
  if (extent.storage != capture::Storage::object) {
    return call_step(extent.storage == capture::Storage::svm ? "clEnqueueSVMMemcpy" : "clEnqueueMemcpyINTEL",
                     {queue, blocking, writes ? device : host, writes ? host : device, size, zero});
  }
  if (!extent.shape.is_image()) {
    return call_step(writes ? "clEnqueueWriteBuffer" : "clEnqueueReadBuffer",
                     {queue, device, blocking, zero, size, host, zero});
  }
  return call_step(writes ? "clEnqueueWriteImage" : "clEnqueueReadImage",
                   {queue, device, blocking, sizes_operand(std::array<uint64_t, 3>()),
                    sizes_operand(api::region_of(extent.shape.description())), zero, zero, host, zero});
}

Step expectation_step(const Script& script, Index leader, Index block, Index data) {
  return {.kind = Step::Kind::expect,
          .function = script.steps[leader].function,
          .number = script.steps[leader].number,
          .thread = script.steps[leader].thread,
          .leader = leader,
          .pointer = variable_operand(block),
          .data = data,
          .rows = {script.size_of(data)}};
}

}  // namespace ocltst::replay
