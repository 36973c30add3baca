// The operands of command buffers: sync points, and the structs that change recorded commands.
#include <ocltst/api/value_types.hpp>

#include "operands.hpp"

namespace ocltst::replay {

// Each driver numbers the sync points of each buffer in its own way.
Operand Operands::sync_points(const trace::Call& call, size_t position) {
  const trace::Value& value = call.arguments[position];
  const api::Word buffer = call.word(Part::command_buffer);
  if (call.function->parameters[position].out) {
    Operand output = sync_point_output(script_);
    if (call.status == CL_SUCCESS) sync_points_[{buffer, value.number}] = output.index;
    return output;
  }
  std::vector<Operand> items;
  for (const trace::Value& item : value.items) {
    const auto found = sync_points_.find({buffer, item.number});
    // One that the driver never gave must be as wrong on another.
    items.push_back(found == sync_points_.end() ? number_operand(UINT32_MAX)
                                                : variable_operand(found->second));
    items.back().width = sizeof(cl_uint);
  }
  return array_operand("cl_uint[]", std::move(items));
}

Operand Operands::structs(const trace::Call& call, const api::Parameter& parameter,
                          const trace::Value& value) {
  using enum trace::Value::Kind;
  const api::Function* row = api::row_of(parameter);
  if (!row || (value.kind != list && value.kind != record))
    throw Unreplayable("its " + parameter.name + " could not be read");
  std::vector<std::vector<Operand>> all;
  for (const trace::Value& one : value.kind == list ? value.items : std::vector{value}) {
    if (!std::ranges::equal(one.items, row->parameters, {}, &trace::Value::name, &api::Parameter::name))
      throw Unreplayable("its " + parameter.name + " could not be read");
    if (row->does(Effect::sets_kernel_info)) {
      const auto type =
          api::value_type(static_cast<int64_t>(one.items[*row->position_of(Part::question)].number));
      if (type && (type->type == api::Type::svm || type->type == api::Type::device_address))
        throw Unreplayable("the kernel follows pointers that are stored in memory");
    }
    std::vector<Operand>& members = all.emplace_back();
    for (size_t position = 0; position < one.items.size(); ++position)
      members.push_back(member(call, *row, one, position));
  }
  return structs_operand(parameter, std::move(all));
}

Operand Operands::member(const trace::Call& call, const api::Function& row, const trace::Value& record,
                         size_t position) {
  const api::Parameter& field = row.parameters[position];
  const trace::Value& value = record.items[position];
  if (value.kind == trace::Value::Kind::null) return number_operand(0, "NULL");
  if (trace::is_struct(field)) return structs(call, field, value);
  if (!value.stored) return scalar(value, field.type);
  if (field.type == api::Type::kernel_argument && value.kind == trace::Value::Kind::object)
    return array_operand(nullptr, {scalar(value, field.type)});
  if (field.type == api::Type::properties) return properties(value, field);
  if (field.type == api::Type::string)
    return {.kind = Operand::Kind::text, .index = add_data(call.data[*value.stored])};
  const trace::Data& data = call.data[*value.stored];
  const uint64_t length =
      field.length ? record.items[*field.length].number : std::max<size_t>(field.fixed_length, 1);
  const size_t size = trace::element_size(field.type);
  if (field.out || data.size() / size != length)
    throw Unreplayable("its " + field.name + " could not be read");
  if (size == 1 || !field.is_array())
    return relocated({.kind = Operand::Kind::bytes, .index = add_data(data)}, false);
  std::vector<Operand> items;
  for (const trace::Value& item : value.items) items.emplace_back(scalar(item, field.type)).width = size;
  return array_operand(interned(c_type_of(field.type) + "[]"), std::move(items));
}

}  // namespace ocltst::replay
