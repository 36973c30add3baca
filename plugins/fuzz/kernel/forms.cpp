// Makes nodes.
#include "forms.hpp"

#include <stdexcept>

namespace ocltst::fuzz::kernel {

Node literal_of(const Value& value) { return {.form = &kLiteral, .type = {value.type}, .value = value}; }

Node number(clc::Wide value, Type type) {
  return literal_of(Value::filled(type, type.is_float() ? clc::rounded(type, clc::Exact(value)) : value));
}

Node constant_for(const Node& expression) {
  const Value& value = expression.value;
  const bool has_nan =
      std::ranges::any_of(value.bits, [&](uint64_t bits) { return clc::is_nan(value.type, bits); });
  const bool known = expression.reached && value.type == expression.type.plain && !has_nan;
  return known ? literal_of(value) : number(1, expression.type.plain);
}

Node position(Position which) { return {.form = &kPosition, .id = which}; }

Node applied(const clc::BuiltIn& function, std::vector<Node> operands) {
  const Type first = operands[0].type.plain;
  return {.form = &kApply,
          .type = {function.result(function.is_operator() ? promoted(first) : first)},
          .kids = std::move(operands),
          .function = &function};
}

Node applied(std::string_view name, std::vector<Node> operands) {
  const clc::BuiltIn* function = clc::find_built_in(name, operands.size(), promoted(operands[0].type.plain));
  if (!function) throw std::logic_error(std::string(name) + " takes no " + operands[0].type.plain.name());
  return applied(*function, std::move(operands));
}

Node converted(Node operand, Type to) {
  if (operand.type.plain == to) return operand;
  if (operand.is(kLiteral)) {
    if (const auto value = clc::Conversion{to}(operand.value, {})) return literal_of(*value);
  }
  return {.form = &kConvert,
          .type = {to},
          .kids = {std::move(operand)},
          .text = to.lanes == 1 ? "cast" : "",
          .conversion = {to}};
}

Node reinterpreted(Node operand, Type to) {
  if (operand.is(kReinterpret) && operand.kids[0].type.plain == to) return operand.kids[0];
  if (operand.type.plain == to) return operand;
  return {.form = &kReinterpret, .type = {to}, .kids = {std::move(operand)}};
}

Node swizzled(Node vector, std::string lanes) {
  const Type type = vector.type.plain.vector(lanes.size());
  return {.form = &kSwizzle, .type = {type}, .kids = {std::move(vector)}, .text = std::move(lanes)};
}

Node fitted(Node operand, Type to) {
  const size_t width = operand.type.plain.lanes;
  if (width == to.lanes) return converted(std::move(operand), to);
  if (width == 1)
    return {.form = &kCompose, .type = {to}, .kids = {converted(std::move(operand), to.lane())}};
  std::string lanes;
  for (size_t i = 0; i < to.lanes; ++i) lanes += kLaneDigits[i % width];
  return converted(swizzled(std::move(operand), lanes), to);
}

Node reduced(Node operand, Node limit) {
  return applied("%", {converted(std::move(operand), clc::kUint), converted(std::move(limit), clc::kUint)});
}

Node name_of(const Program& program, int variable) {
  return {.form = &kName, .type = program.type_of(variable), .id = variable};
}

Node element_of(Node array, Node index) {
  const DataType type = array.type.element();
  return {.form = &kIndex, .type = type, .kids = {std::move(array), std::move(index)}};
}

Node assignment(Node place, Node value) {
  return {.form = &kAssign, .kids = {std::move(place), std::move(value)}};
}

Node block_of(std::vector<Node> statements) { return {.form = &kBlock, .kids = std::move(statements)}; }

}  // namespace ocltst::fuzz::kernel
