// Draws types, values and expressions.
#include <cmath>

#include "builder.hpp"
#include "features.hpp"

namespace ocltst::fuzz::kernel {
namespace {

uint64_t any_real(Dice& dice, Type type, bool may_be_nan) {
  if (dice.one_in(30)) return nearest_bits(type, dice.pick({HUGE_VAL, -HUGE_VAL, -0.0, 65504.0}));
  if (dice.one_in(40) && may_be_nan) return type.lane_mask() >> 1;
  if (dice.one_in(5)) return nearest_bits(type, std::ldexp(double(dice.between(-99999999, 99999999)), -22));
  const double whole = dice.between(-12, 20);
  return nearest_bits(type, whole / dice.pick({1, 1, 2, 4}));
}

clc::Wide any_integer(Dice& dice, Type type) {
  switch (dice.weighted({8, 2, 2, 3})) {
    case 0:
      return dice.between(type.is_signed() ? -4 : 0, 12);
    case 1:
      return dice.pick({clc::least(type), clc::most(type), clc::most(type) - 1, clc::Wide{-1}});
    case 2: {
      const clc::Wide power = clc::Wide{1} << dice.below(type.bits());
      return power - dice.below(2);
    }
    default:
      return dice.bits();
  }
}

bool varies(const Node& expression) {
  return contains(expression, [](const Node& node) { return node.kids.empty() && !node.is(kLiteral); });
}

}  // namespace

bool Builder::allows(Type type) const {
  const std::string_view feature = feature_of(type.lane());
  return feature.empty() || has(feature);
}

Type Builder::any_type() {
  const Type lane = dice_.pick(lanes_);
  return lane.vector(dice_.pick(widths_));
}

DataType Builder::any_data_type() {
  DataType type{any_type()};
  if (!program_.records.empty() && dice_.one_in(3))
    type = {.record = int(dice_.below(program_.records.size()))};
  if (dice_.one_in(4) && has("array")) {
    const bool may_be_long = program_.size_of(type) <= 8 && program_.launch.items() <= 256;
    type.count = dice_.pick({2, 2, 3, 4, 5, 8, may_be_long ? 67 : 2});
  }
  return type;
}

Value Builder::any_value(Type type, bool may_be_nan) {
  Value value{type};
  for (size_t i = 0; i < type.lanes; ++i)
    value.set_lane(i, type.is_float() ? any_real(dice_, type.lane(), may_be_nan) : any_integer(dice_, type));
  return value;
}

Node Builder::expression(const Context& context, Type type, Want want) {
  constexpr std::array kMakers{&Builder::arithmetic, &Builder::built_in,   &Builder::comparison,
                               &Builder::conversion, &Builder::choice,     &Builder::lanes,
                               &Builder::idiom,      &Builder::helper_call};
  if (const auto again = want.uniform || want.depth < 0 ? std::nullopt : repeated(context, type))
    return *again;
  for (int tries = 0; tries < 3 && want.depth > 0 && !dice_.one_in(8); ++tries) {
    const auto make = kMakers[dice_.weighted(expression_weights_)];
    const std::optional<Node> made = (this->*make)(context, type, want.deeper());
    if (made && varies(*made)) return fitted(*made, type);
  }
  return leaf(context, type, want);
}

std::optional<Node> Builder::repeated(const Context& context, Type type) {
  if (context.computed.empty() || !dice_.percent(repeat_percent_)) return std::nullopt;
  const Node& earlier = dice_.pick(context.computed);
  return earlier.type.plain == type ? std::optional(earlier) : std::nullopt;
}

Node Builder::leaf(const Context& context, Type type, Want want) {
  if (want.depth < 0 || dice_.one_in(6)) {
    const bool is_splat = type.lanes > 4 || dice_.one_in(2);
    return literal_of(is_splat ? Value::filled(type, any_value(type.lane()).bits[0]) : any_value(type));
  }
  const int id = dice_.one_in(8) ? kNone : pick_variable(context, Purpose::kRead, want.uniform, type);
  if (id == kNone) return fitted(work_item_number(context, want.uniform), type);
  return fitted(plain_part(context, whole(context, id, want), want), type);
}

Node Builder::work_item_number(const Context& context, bool uniform) {
  if (!uniform && !context.in_helper && !dice_.one_in(3))
    return position(dice_.pick({kInGroup, kInGroup, kInLaunch}));
  const char* name = uniform || dice_.one_in(4)
                         ? dice_.pick({"get_group_id", "get_group_id", "get_local_size", "get_local_size",
                                       "get_num_groups", "get_global_size", "get_global_offset"})
                         : dice_.pick({"get_local_id", "get_global_id"});
  return {.form = &kQuery,
          .id = int(dice_.below(dice_.one_in(8) ? 3 : program_.launch.dimensions)),
          .text = name};
}

// `first` and a new operand under a binary operator.
Node Builder::combination(const Context& context, Node first, Want want) {
  const Type type = first.type.plain;
  std::string_view name =
      type.is_float() ? dice_.pick({"+", "+", "-", "*", "*", "/"})
                      : dice_.pick({"+", "+", "+", "-", "*", "*", "^", "^", "&", "|", "<<", ">>", "/", "%"});
  const bool divides = name == "/" || name == "%";
  if (divides && (!has("division") || (type.is_float() && type.lane() != clc::kDouble))) name = "-";
  Node second;
  if ((name == "<<" || name == ">>" || divides) && !dice_.one_in(3)) {
    second = number(dice_.between(1, type.bits() - 1), type.lane());
  } else {
    second = expression(context, dice_.one_in(5) ? type.lane() : type, want);
  }
  return applied(name, {std::move(first), std::move(second)});
}

std::optional<Node> Builder::arithmetic(const Context& context, Type type, Want want) {
  Node first = expression(context, type, want);
  if (!dice_.one_in(type.is_float() ? 3 : 8)) return combination(context, std::move(first), want);
  return applied(type.is_float() || dice_.one_in(2) ? "-" : "~", {std::move(first)});
}

std::optional<Node> Builder::built_in(const Context& context, Type type, Want want) {
  if (!has("built_in")) return std::nullopt;
  std::vector<const clc::BuiltIn*> rows;
  for (const clc::BuiltIn& row : clc::built_ins()) {
    if (row.is_operator() || !row.takes(type) || row.since > program_.version) continue;
    if (!allows(row.result(type)) || !allows(row.parameter(type, row.arity - 1))) continue;
    if (row.name == "sqrt" && type.lane() != clc::kDouble) continue;
    const bool is_common =
        row.name == "fma" || row.name == "select" || row.name == "fabs" || row.name == "min";
    rows.insert(rows.end(), is_common && type.is_float() ? 5 : 1, &row);
  }
  const clc::BuiltIn& function = *dice_.pick(rows);
  std::vector<Node> operands;
  operands.reserve(function.arity);
  for (size_t i = 0; i < function.arity; ++i)
    operands.push_back(expression(context, function.parameter(type, i), want));
  if (function.name == "ldexp") operands[1] = applied("&", {operands[1], number(7)});
  if (function.name == "clamp") {
    operands[1] = number(dice_.between(type.kind == Type::kUnsigned ? 0 : -9, 3), type);
    operands[2] = number(dice_.between(3, 100), type);
  }
  return applied(function, std::move(operands));
}

std::optional<Node> Builder::comparison(const Context& context, Type type, Want want) {
  if (type.lanes == 1) return want.depth > 0 ? std::optional(condition(context, want.uniform)) : std::nullopt;
  if (!allows(clc::relational_of(type))) return std::nullopt;
  const char* name = dice_.pick({"<", "<=", ">", ">=", "==", "!="});
  return applied(name, {expression(context, type, want), expression(context, type, want)});
}

std::optional<Node> Builder::conversion(const Context& context, Type type, Want want) {
  if (!has("conversion")) return std::nullopt;
  if (const Type other = type.is_signed() ? clc::unsigned_of(type) : clc::signed_of(type);
      dice_.one_in(5) && allows(other))
    return reinterpreted(expression(context, other, want), type);
  Type from = dice_.one_in(2) ? dice_.pick(lanes_) : dice_.pick(clc::kCoreScalars);
  if (!allows(from)) from = clc::kInt;
  Node node{.form = &kConvert,
            .type = {type},
            .kids = {expression(context, from.vector(type.lanes), want)},
            .conversion = {type}};
  node.conversion.saturates = !type.is_float() && !dice_.one_in(3);
  if (type.is_float() || from.is_float()) node.conversion.rounding = dice_.pick(clc::kRoundings);
  return node;
}

std::optional<Node> Builder::choice(const Context& context, Type type, Want want) {
  return Node{.form = &kChoose,
              .type = {type},
              .kids = {condition(context, want.uniform), expression(context, type, want),
                       expression(context, type, want)}};
}

std::optional<Node> Builder::lanes(const Context& context, Type type, Want want) {
  if (type.lanes > 1 && dice_.one_in(2)) {
    Node node{.form = &kCompose, .type = {type}};
    const size_t first = type.lanes == 3 ? dice_.between(1, 2) : type.lanes / 2;
    for (const size_t width : {first, type.lanes - first})
      node.kids.push_back(expression(context, type.vector(width), want));
    return node;
  }
  const size_t width = dice_.pick(widths_);
  if (width == 1) return std::nullopt;
  std::string picked;
  const size_t start = dice_.below(2), stride = dice_.below(3);
  for (size_t i = 0; i < type.lanes; ++i)
    picked += kLaneDigits[stride ? (start + i * stride) % width : dice_.below(width)];
  return swizzled(expression(context, type.vector(width), want), picked);
}

// What optimizers look for, to put one instruction in its place.
std::optional<Node> Builder::idiom(const Context& context, Type type, Want want) {
  if (!has("idiom")) return std::nullopt;
  if (!type.is_float() && dice_.one_in(2)) type = clc::unsigned_of(type);
  const Node x = leaf(context, type, {0, want.uniform}), y = leaf(context, type, {0, want.uniform});
  const auto constant = [&](int value) { return number(value, promoted(type).lane()); };
  const auto either = [&](Node test, Node one, Node other) -> std::optional<Node> {
    if (type.lanes > 1) return std::nullopt;
    return Node{.form = &kChoose,
                .type = {type},
                .kids = {std::move(test), fitted(std::move(one), type), fitted(std::move(other), type)}};
  };
  const int by = dice_.between(1, type.bits() - 1);
  switch (dice_.below(type.is_float() ? 2 : 9)) {
    case 0:
      return either(applied(dice_.pick({"<", ">"}), {x, y}), x, y);
    case 1:
      return either(applied("<", {x, number(0, type)}), applied("-", {x}), x);
    case 2:
      return either(applied(">", {x, y}), applied("-", {x, y}), number(0, type));
    case 3:
      return applied("&", {applied(">>", {x, constant(by)}), constant(dice_.pick({1, 15, 127}))});
    case 4:
      return applied("&", {x, applied("-", {x, constant(1)})});
    case 5:
      return applied("+", {applied("&", {x, y}), applied(">>", {applied("^", {x, y}), constant(1)})});
    default:
      const Node& low = dice_.one_in(3) ? y : x;
      return applied("|",
                     {applied("<<", {x, constant(by)}), applied(">>", {low, constant(type.bits() - by)})});
  }
}

std::optional<Node> Builder::helper_call(const Context& context, Type type, Want want) {
  if (want.uniform) return std::nullopt;
  Node call{.form = &kCall, .type = {type}};
  if (helpers_left_ > 0 && dice_.one_in(2)) {
    for (int left = dice_.between(1, 2); left > 0; --left) {
      const auto record = place_of_type(context, any_data_type().element(), Purpose::kRead);
      call.kids.push_back(record ? *record : expression(context, type, want));
    }
    call.id = add_helper(context, call.kids, type);
    return call;
  }
  if (helpers_.empty()) return std::nullopt;
  call.id = dice_.pick(helpers_);
  if (!program_.functions[call.id].gives_value) return std::nullopt;
  call.type = program_.type_of(program_.functions[call.id].result);
  return with_arguments(context, call, want);
}

Node Builder::condition(const Context& context, bool uniform) {
  if (!context.tested.empty() && dice_.percent(repeat_percent_)) {
    const auto& [earlier, is_uniform] = dice_.pick(context.tested);
    if (is_uniform == uniform) return earlier;
  }
  const Want want{dice_.pick({0, 0, 1}), uniform};
  const char* relation = dice_.pick({"<", "<", "<=", ">", ">", ">=", "==", "!=", "!="});
  switch (dice_.weighted({6, 3, 4, 1, 1})) {
    case 0:
      if (uniform) return applied(relation, {small_number(context, true), number(dice_.between(0, 3))});
      return applied(relation, {work_item_number(context, false), small_number(context, true)});
    case 1:
      return applied("&", {expression(context, clc::kInt, want), number(dice_.pick({1, 1, 2, 3, 5}))});
    case 2: {
      const Type type = dice_.pick(lanes_);
      const Node left = expression(context, type, want);
      return applied(relation,
                     {left, leaf(context, type, {varies(left) ? dice_.between(-1, 0) : 0, uniform})});
    }
    case 3:
      return applied("!", {condition(context, uniform)});
    default:
      const char* joint = dice_.pick({"&&", "||"});
      return applied(joint, {condition(context, uniform), condition(context, uniform)});
  }
}

// False for every item, which the compiler cannot know.
Node Builder::never(const Context& context, bool uniform) {
  const bool by_argument = uniform && count_argument_ != kNone && !context.in_helper;
  const Node small = by_argument ? name_of(program_, count_argument_) : work_item_number(context, uniform);
  return applied(dice_.pick({">", "=="}), {small, number(by_argument ? 9 : 99999)});
}

Node Builder::small_number(const Context& context, bool uniform) {
  if (uniform && count_argument_ != kNone && !context.in_helper && dice_.one_in(2))
    return name_of(program_, count_argument_);
  if (uniform && !dice_.one_in(3)) return number(dice_.between(1, 4));
  const Node any =
      uniform || dice_.one_in(2) ? leaf(context, clc::kInt, {0, uniform}) : work_item_number(context, false);
  return applied("&", {any, number(3)});
}

Node Builder::initializer(const Context& context, const DataType& type, Want want) {
  if (type.is_plain()) return expression(context, type.plain, want);
  std::vector<DataType> parts(std::min<size_t>(type.count, want.depth < 0 ? 5 : 3), type.element());
  if (type.count == 0) {
    parts = program_.records[type.record].members;
    if (program_.records[type.record].is_union) parts.resize(1);
  } else if (type.record != kNone) {
    parts.resize(1);
  }
  Node braces{.form = &kBraces, .type = type};
  for (const DataType& part : parts)
    braces.kids.push_back(initializer(context, part, {std::min(want.depth, 0), want.uniform}));
  return braces;
}

}  // namespace ocltst::fuzz::kernel
