// Reads the structs behind an argument, and all that they point to, in the order in which they were stored.
#include "values.hpp"

namespace ocltst::trace {

Value ValueDecoder::member(const api::Call& owner, size_t position, Pieces& pieces, size_t depth) {
  const api::Parameter& parameter = owner.function.parameters[position];
  Value unknown{.kind = Value::Kind::address, .number = owner.arguments[position]};
  if (parameter.type == api::Type::structure) {
    Value list = structs(parameter, pieces, depth);
    if (list.items.size() != owner.length_of(position)) return unknown;
    return parameter.is_array() ? list : list.items[0];
  }
  const Data* data = pieces.take();
  if (!data) return unknown;
  if (parameter.type != api::Type::structure_pointer) {
    Value value = pointee(owner, position, *data, pieces.room);
    value.stored = pieces.next - 1;
    return value;
  }
  Value list{.kind = Value::Kind::list};
  const std::string addresses = bytes_in(*data, pieces.room).value_or("");
  for (size_t offset = 0; offset + sizeof(api::Word) <= addresses.size(); offset += sizeof(api::Word)) {
    Value one = structs(parameter, pieces, depth);
    list.items.push_back(
        one.items.empty()
            ? scalar({api::Type::pointer}, load<api::Word>(std::string_view(addresses).substr(offset)))
            : std::move(one.items[0]));
  }
  if (list.items.size() != owner.length_of(position)) return unknown;
  return list;
}

Value ValueDecoder::structs(const api::Parameter& parameter, Pieces& pieces, size_t depth) {
  Value list{.kind = Value::Kind::list};
  const Data* data = pieces.take();
  const auto known = structs_.find("cl_" + parameter.group);
  if (!data || known == structs_.end() || depth == max_struct_depth) return list;
  const api::Function& row = *known->second;
  const std::string bytes = bytes_in(*data, pieces.room).value_or("");
  for (size_t start = 0; start + row.struct_size <= bytes.size(); start += row.struct_size) {
    if (++pieces.structs > max_elements) break;
    const api::Call members = api::members_of(row, &bytes[start]);
    Value record{.kind = Value::Kind::record};
    for (size_t position = 0; position < row.parameters.size(); ++position) {
      const api::Parameter& field = row.parameters[position];
      Value value;
      if (has_stored_member(members, position)) {
        value = member(members, position, pieces, depth + 1);
      } else if (!has_stored_pointee(field)) {
        value = scalar({field.type, field.group}, members.arguments[position]);
      }
      value.name = field.name;
      record.items.push_back(std::move(value));
    }
    list.items.push_back(std::move(record));
  }
  return list;
}

}  // namespace ocltst::trace
