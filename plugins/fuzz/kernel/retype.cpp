#include "retype.hpp"

#include "forms.hpp"

namespace ocltst::fuzz::kernel {
namespace {

using Simpler = std::function<Type(Type)>;

Value value_as(const Value& value, Type to) {
  Value result{to};
  for (size_t i = 0; i < to.lanes; ++i) {
    const auto lane = clc::Conversion{to}.lane(value.type, value.lane(i), {});
    result.set_lane(
        i, value.type.lane() == to.lane() ? value.lane(i) : lane.value_or(number(3, to).value.lane(0)));
  }
  return result;
}

Node application_of(Node node) {
  const Type first = node.kids[0].type.plain;
  const bool is_operator = node.function->is_operator();
  const clc::BuiltIn* function =
      clc::find_built_in(node.function->name, node.kids.size(), is_operator ? promoted(first) : first);
  if (!function) return node.kids[0];
  for (size_t i = 1; i < node.kids.size() && !is_operator; ++i)
    node.kids[i] = fitted(node.kids[i], function->parameter(first, i));
  // What an operator takes beside an int, it has promoted to one.
  if (is_operator && node.kids.size() == 2 &&
      promoted(node.kids[1].type.plain.lane()) != promoted(first.lane()))
    node.kids[1] = fitted(node.kids[1], first);
  return applied(*function, std::move(node.kids));
}

// The node, whose kids have their new types, with any type.
Node rebuilt(Node node, Type type) {
  if (node.is(kLiteral)) return literal_of(value_as(node.value, type));
  if (node.is(kApply)) return application_of(std::move(node));
  if (node.is(kReinterpret) && clc::unsigned_of(type) != clc::unsigned_of(node.kids[0].type.plain))
    return node.kids[0];
  if (node.is(kConvert)) {
    if (type.lane() != node.type.plain.lane() || type == node.kids[0].type.plain) return node.kids[0];
    node.conversion.to = type;
    if (!type.is_float() && !node.kids[0].type.plain.is_float())
      node.conversion.rounding = clc::Rounding::kDefault;
  }
  if (node.is(kCompose) && type.lanes != node.type.plain.lanes) return node.kids[0];
  if (node.is(kSwizzle)) {
    const size_t width = node.kids[0].type.plain.lanes;
    if (width == 1) return node.kids[0];
    node.text.resize(type.lanes);
    for (char& lane : node.text) lane = kLaneDigits[kLaneDigits.find(lane) % width];
    // A lane cannot be stored twice.
    if (width == 2 && node.text.size() == 2) node.text[1] = node.text[0] == '0' ? '1' : '0';
  }
  node.type.plain = type;
  return node;
}

void retype_node(Node& node, const Simpler& simpler) {
  for (Node& kid : node.kids) retype_node(kid, simpler);
  const Type type = simpler(node.type.plain);
  node.value = value_as(node.value, simpler(node.value.type));
  node = fitted(rebuilt(std::move(node), type), type);
}

}  // namespace

void retype(Program& program, const Simpler& simpler) {
  for (const int id : program.used_records()) {
    if (program.records[id].is_union) return;
  }
  for (Record& record : program.records) {
    for (DataType& member : record.members) member.plain = simpler(member.plain);
  }
  for (const int id : program.used_functions()) retype_node(program.functions[id].body, simpler);
  for (Variable& variable : program.variables) {
    variable.type.plain = simpler(variable.type.plain);
    for (Value& value : variable.data) value = value_as(value, variable.type.plain);
    if (variable.role == Variable::kTable) retype_node(variable.initializer, simpler);
  }
}

}  // namespace ocltst::fuzz::kernel
