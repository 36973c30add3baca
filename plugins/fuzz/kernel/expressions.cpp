// The forms that give a value.
#include <fmt/core.h>

#include "forms.hpp"
#include "machine.hpp"
#include "printer.hpp"

namespace ocltst::fuzz::kernel {
namespace {

using Result = std::optional<Value>;

std::string lane_literal(Type type, uint64_t bits) {
  const auto decimal = type.is_float() ? short_decimal(type, bits) : std::nullopt;
  if (!decimal) {
    const std::string exact = clc::literal(Value::filled(type, bits));
    const bool is_only_negative = exact.starts_with("(-") && exact.find(' ') == exact.npos;
    return is_only_negative ? exact.substr(1, exact.size() - 2) : exact;
  }
  return *decimal + (type == clc::kHalf ? "h" : type == clc::kFloat ? "f" : "");
}

Text print_literal(const Node& node, Printer&) {
  const Value& value = node.value;
  const Type type = value.type;
  if (type.lanes == 1) {
    const std::string text = lane_literal(type, value.bits[0]);
    return {text, text[0] == '-' || (text[0] == '(' && text.back() != ')') ? Text::kPrefix : Text::kPostfix};
  }
  const size_t count = value == Value::filled(type, value.bits[0]) ? 1 : type.lanes;
  std::string lanes;
  for (size_t i = 0; i < count; ++i) {
    const bool is_narrow = promoted(type.lane()) != type.lane();
    lanes += i > 0 ? ", " : "";
    lanes += is_narrow ? fmt::format("{}", value.lane(i)) : lane_literal(type.lane(), value.bits[i]);
  }
  return {fmt::format("({})({})", type.name(), lanes), Text::kPrefix};
}

size_t coordinate(size_t linear, const std::array<size_t, 3>& sizes, size_t dimension) {
  for (size_t i = 0; i < dimension; ++i) linear /= sizes[i];
  return linear % sizes[dimension];
}

std::string query_of(const Node& node) { return fmt::format("{}({})", node.text, node.id); }

Result evaluate_query(Node& node, Machine& machine, Item item) {
  const Launch& launch = machine.program().launch;
  const size_t local = coordinate(item, launch.local, node.id);
  const size_t group = coordinate(machine.group(), launch.groups, node.id);
  const size_t size = launch.local[node.id], count = launch.groups[node.id], offset = launch.offset[node.id];
  const std::pair<std::string_view, size_t> answers[] = {
      {"get_local_id", local},      {"get_global_id", offset + group * size + local},
      {"get_group_id", group},      {"get_local_size", size},
      {"get_num_groups", count},    {"get_global_size", size * count},
      {"get_global_offset", offset}};
  for (const auto& [name, answer] : answers) {
    if (name == node.text) return Value::filled(clc::kInt, answer);
  }
  throw std::logic_error("no work-item function is named " + node.text);
}

Text print_position(const Node& node, Printer& printer) {
  const Launch& launch = printer.program().launch;
  if (node.id != kGroupSize) return {node.id == kInLaunch && launch.group_count() > 1 ? "id" : "me"};
  if (launch.dimensions > 1) return {std::to_string(launch.group_size())};
  return {"(int)get_local_size(0)", Text::kPrefix};
}

Result evaluate_position(Node& node, Machine& machine, Item item) {
  const size_t size = machine.program().launch.group_size();
  const std::array<size_t, 3> answers{item, machine.group() * size + item, size};
  return Value::filled(clc::kInt, answers[node.id]);
}

Text print_application(const Node& node, Printer& printer) {
  const std::string_view name = node.function->name;
  if (!node.function->is_operator()) return {fmt::format("{}({})", name, printer.list(node.kids))};
  if (node.kids.size() == 1)
    return {fmt::format("{}{}", name, printer.operand(node.kids[0], Text::kPostfix)), Text::kPrefix};
  return {fmt::format("{} {} {}", printer.operand(node.kids[0]), name, printer.operand(node.kids[1])),
          Text::kInfix};
}

Result evaluate_application(Node& node, Machine& machine, Item item) {
  std::array<Value, 3> operands;
  const bool promotes = node.function->is_operator() && node.kids[0].type.plain.lanes == 1;
  for (size_t i = 0; i < node.kids.size(); ++i) {
    Value& operand = operands[i] = machine.evaluate(node.kids[i], item);
    if (promotes && promoted(operand.type) != operand.type)
      operand = Value::filled(clc::kInt, operand.lane(0));
  }
  return (*node.function)(std::span(operands).first(node.kids.size()), kArithmetic);
}

// For an operation that has no safe spelling.
Node without_operation(const Node& node) {
  return node.kids[0].type == node.type ? node.kids[0] : number(1, node.type.plain);
}

Node mend_application(const Node& node) {
  const Type type = node.type.plain;
  const std::string_view name = node.function->name;
  std::vector<Node> operands = node.kids;
  if (name == "mul24" || name == "mad24") {
    for (const size_t i : {0, 1}) operands[i] = applied(">>", {operands[i], number(8, type.lane())});
    return applied(name, operands);
  }
  if (type.is_float() || !node.function->is_operator()) return without_operation(node);
  if (name == "/" || name == "%") {
    const Type lane = operands[1].type.plain.lane();
    const Node small = applied("&", {operands[1], number(63, lane)});
    return applied(name, {operands[0], fitted(applied("|", {small, number(1, small.type.plain.lane())}),
                                              operands[1].type.plain)});
  }
  for (Node& operand : operands) {
    const Type to = clc::unsigned_of(type).vector(operand.type.plain.lanes);
    operand = to.lanes == 1 ? converted(operand, to) : reinterpreted(operand, to);
  }
  return reinterpreted(applied(name, operands), type);
}

Text print_conversion(const Node& node, Printer& printer) {
  if (node.text.empty()) return {fmt::format("{}({})", node.conversion.name(), printer.text(node.kids[0]))};
  const Node& operand = node.kids[0];
  const std::string text =
      operand.is(kQuery) && !node.type.plain.is_float() ? query_of(operand) : printer.operand(operand);
  return {fmt::format("({}){}", node.type.plain.name(), text), Text::kPrefix};
}

Node mend_conversion(const Node& node) {
  const Type to = node.type.plain;
  if (to.is_float() || node.conversion.saturates) return without_operation(node);
  if (!node.kids[0].type.plain.is_float())
    return reinterpreted(converted(node.kids[0], clc::unsigned_of(to)), to);
  Node saturating = node;
  saturating.text.clear();
  saturating.conversion.saturates = true;
  return saturating;
}

// A device may change the bits of a NaN or a denormal number in passing.
Result evaluate_reinterpretation(Node& node, Machine& machine, Item item) {
  const Type type = node.type.plain;
  const Result value = clc::reinterpret(machine.evaluate(node.kids[0], item), type);
  for (size_t i = 0; value && type.is_float() && i < type.lanes; ++i) {
    if (clc::is_nan(type, value->bits[i]) || !kArithmetic.holds(type, real_of(type, value->bits[i])))
      return std::nullopt;
  }
  return value;
}

std::string selector_of(const std::string& lanes, size_t width) {
  if (width <= 4) {
    std::string letters = lanes;
    for (char& lane : letters) lane = "xyzw"[lane - '0'];
    return letters;
  }
  if (lanes == kLaneDigits.substr(0, width / 2)) return "lo";
  if (lanes == kLaneDigits.substr(width / 2, width / 2)) return "hi";
  if (lanes == std::string_view("02468ace").substr(0, width / 2)) return "even";
  return lanes == std::string_view("13579bdf").substr(0, width / 2) ? "odd" : "s" + lanes;
}

Result evaluate_swizzle(Node& node, Machine& machine, Item item) {
  const Value vector = machine.evaluate(node.kids[0], item);
  Value value{node.type.plain};
  for (size_t i = 0; i < node.text.size(); ++i) value.bits[i] = vector.bits[kLaneDigits.find(node.text[i])];
  return value;
}

Result evaluate_composition(Node& node, Machine& machine, Item item) {
  if (node.kids.size() == 1)
    return Value::filled(node.type.plain, machine.evaluate(node.kids[0], item).bits[0]);
  Value value{node.type.plain};
  auto* next = value.bits.begin();
  for (Node& kid : node.kids) {
    const Value part = machine.evaluate(kid, item);
    next = std::copy_n(part.bits.begin(), part.type.lanes, next);
  }
  return value;
}

Text print_choice(const Node& node, Printer& printer) {
  const std::string text = fmt::format("{} ? {} : {}", printer.operand(node.kids[0]),
                                       printer.operand(node.kids[1]), printer.operand(node.kids[2]));
  if (node.form->is_pointer || promoted(node.type.plain) == node.type.plain) return {text, Text::kInfix};
  return {fmt::format("({})({})", node.type.plain.name(), text), Text::kPrefix};
}

Node& chosen(Node& node, Machine& machine, Item item) {
  return node.kids[machine.holds(node.kids[0], item) ? 1 : 2];
}

Result evaluate_call(Node& node, Machine& machine, Item item) {
  Items alone{item};
  machine.call(node, alone);
  return machine.load({size_t(machine.program().functions[node.id].result), 0}, node.type.plain, item);
}

}  // namespace

const Form kLiteral{.print = print_literal,
                    .evaluate = [](Node& node, Machine&, Item) -> Result { return node.value; }};

const Form kQuery{
    .print = [](const Node& node, Printer&) { return Text{"(int)" + query_of(node), Text::kPrefix}; },
    .evaluate = evaluate_query};

const Form kPosition{.print = print_position, .evaluate = evaluate_position};

const Form kApply{.print = print_application, .evaluate = evaluate_application, .mend = mend_application};

const Form kConvert{
    .print = print_conversion,
    .evaluate = [](Node& node, Machine& machine,
                   Item item) { return node.conversion(machine.evaluate(node.kids[0], item), kArithmetic); },
    .mend = mend_conversion};

const Form kReinterpret{
    .print =
        [](const Node& node, Printer& printer) {
          return Text{fmt::format("as_{}({})", node.type.plain.name(), printer.text(node.kids[0]))};
        },
    .evaluate = evaluate_reinterpretation,
    .mend = [](const Node& node) { return converted(node.kids[0], node.type.plain); }};

const Form kSwizzle{.print =
                        [](const Node& node, Printer& printer) {
                          const Node& vector = node.kids[0];
                          return Text{printer.operand(vector, Text::kPostfix) + "." +
                                      selector_of(node.text, vector.type.plain.lanes)};
                        },
                    .evaluate = evaluate_swizzle};

const Form kCompose{.print =
                        [](const Node& node, Printer& printer) {
                          return Text{
                              fmt::format("({})({})", node.type.plain.name(), printer.list(node.kids)),
                              Text::kPrefix};
                        },
                    .evaluate = evaluate_composition};

const Form kChoose{.print = print_choice, .evaluate = [](Node& node, Machine& machine, Item item) -> Result {
                     return machine.evaluate(chosen(node, machine, item), item);
                   }};

const Form kChooseAddress{
    .is_pointer = true, .print = print_choice, .locate = [](Node& node, Machine& machine, Item item) {
      return machine.locate(chosen(node, machine, item), item);
    }};

const Form kCall{
    .feature = "function",
    .print =
        [](const Node& node, Printer& printer) {
          return Text{fmt::format("{}({})", printer.function_name(node.id), printer.list(node.kids))};
        },
    .evaluate = evaluate_call};

}  // namespace ocltst::fuzz::kernel
