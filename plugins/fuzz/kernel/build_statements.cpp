// Draws the statements that each item runs by itself.
#include "builder.hpp"

namespace ocltst::fuzz::kernel {
namespace {

constexpr int kDeepest = 4;

}  // namespace

std::span<const Builder::Kind> Builder::kinds() {
  static constexpr Kind kKinds[] = {
      {"", 20, &Builder::store},
      {"", 4, &Builder::declaration},
      {"", 14, &Builder::jump},
      {"pointer", 4, &Builder::pointer},
      {"struct", 3, &Builder::copy},
      {"if", 10, &Builder::branch},
      {"switch", 4, &Builder::selection},
      {"for", 6, &Builder::for_loop},
      {"while", 2, &Builder::while_loop},
      {"do", 2, &Builder::do_loop},
      {"goto_loop", 2, &Builder::goto_loop},
      {"long_loop", 3, &Builder::long_loop},
      {"goto", 2, &Builder::labelled},
      {"unreached", 3, &Builder::unreached},
      {"function", 7, &Builder::procedure_call},
      {"barrier", 10, &Builder::barrier},
      {"barrier", 6, &Builder::carry},
      {"barrier", 6, &Builder::exchange},
      {"barrier_in_loop", 2, &Builder::tree_reduction},
      {"barrier_in_uneven_loop", 3, &Builder::uneven_loop},
      {"atomic", 3, &Builder::atomic},
      {"atomic", 1, &Builder::local_atomics},
      {"work_group", 7, &Builder::work_group},
      {"sub_group", 8, &Builder::sub_group},
  };
  return kKinds;
}

void Builder::statements(Context& context, Statements& out, size_t count) {
  for (; count > 0; --count) {
    const bool is_last = --statements_left_ < 0 || context.depth >= kDeepest;
    if (dice_.percent(barrier_percent_) && context.depth > 0) barrier(context, out);
    const size_t before = out.size();
    while (out.size() == before) {
      const auto add =
          is_last ? dice_.pick({&Builder::store, &Builder::store, &Builder::store, &Builder::barrier})
                  : kinds()[dice_.weighted(statement_weights_)].add;
      (this->*add)(context, out);
    }
    if (is_last) return;
  }
}

Node Builder::block(Context context) {
  Statements out;
  statements(context, out, dice_.pick({1, 2, 2, 3}));
  return block_of(std::move(out));
}

Context Builder::nested(const Context& context, bool uniform, std::string_view meeting_feature) {
  Context inner = context;
  inner.together = context.together && uniform;
  inner.may_meet = context.may_meet && has(meeting_feature);
  ++inner.depth;
  return inner;
}

bool Builder::draws_uniform(const Context& context) {
  return dice_.percent(context.together ? uniform_percent_ : 20) || !has("divergence");
}

void Builder::remember(Context& context, const Node& value) {
  walk(value, [&](const Node& part) {
    const bool is_small =
        !contains(part, [&](const Node& node) { return &node != &part && node.is(kApply); });
    if (part.is(kApply) && is_small) context.computed.push_back(part);
  });
}

int Builder::declare(Context& context, Statements& out, const DataType& type, bool uniform) {
  Node value = initializer(context, type, {dice_.between(0, expression_depth_), uniform});
  remember(context, value);
  const bool is_volatile = dice_.one_in(9) && has("volatile") && type.is_plain();
  const int id = add({.type = type, .uniform = uniform, .is_volatile = is_volatile});
  out.push_back({.form = &kDeclare, .id = id, .kids = {std::move(value)}});
  context.variables.push_back(id);
  return id;
}

void Builder::declaration(Context& context, Statements& out) {
  const bool uniform = dice_.one_in(3) && context.together;
  declare(context, out, uniform ? DataType{any_type()} : any_data_type(), uniform);
}

void Builder::pointer(Context& context, Statements& out) {
  const std::optional<Node> address = any_address(context);
  if (!address) return;
  const int id = add(pointer_to(*address));
  out.push_back({.form = &kDeclare, .id = id, .kids = {*address}});
  context.variables.insert(context.variables.end(), 2, id);
}

void Builder::store(Context& context, Statements& out) {
  const int id = pick_variable(context, Purpose::kWrite, true);
  if (id == kNone) return declaration(context, out);
  const Want want{expression_depth_, variable(id).uniform};
  Node place = plain_part(context, whole(context, id, {0}), {0});
  if (const size_t width = place.type.plain.lanes; width > 1 && dice_.one_in(3)) {
    std::string picked(kLaneDigits.substr(0, width));
    dice_.shuffle(picked);
    picked.resize(dice_.pick<size_t>({1, 2, width / 2}));
    place = swizzled(std::move(place), picked);
  }
  const Type type = place.type.plain;
  // Most stores keep something of the old value, so that a wrong one is not lost.
  Node value = dice_.one_in(3) ? expression(context, type, want)
                               : fitted(combination(context, place, want.deeper()), type);
  remember(context, value);
  out.push_back(assignment(std::move(place), std::move(value)));
}

void Builder::copy(Context& context, Statements& out) {
  if (program_.records.empty()) return;
  const DataType type{.record = int(dice_.below(program_.records.size()))};
  const std::optional<Node> from = place_of_type(context, type, Purpose::kRead);
  if (!from) return;
  const std::optional<Node> to = place_of_type(context, type, Purpose::kWrite);
  if (to && root_of(*to) != root_of(*from)) return out.push_back(assignment(*to, *from));
  context.variables.push_back(add({.type = type}));
  out.push_back({.form = &kDeclare, .id = context.variables.back(), .kids = {*from}});
}

void Builder::branch(Context& context, Statements& out) {
  const bool uniform = draws_uniform(context);
  const Node test = condition(context, uniform);
  context.tested.emplace_back(test, uniform);
  const Context inner = nested(context, uniform, "barrier_in_branch");
  out.push_back({.form = &kIf, .kids = {test, block(inner), dice_.one_in(3) ? block(inner) : block_of({})}});
}

void Builder::selection(Context& context, Statements& out) {
  const bool uniform = draws_uniform(context);
  Node node{
      .form = &kSwitch, .id = add({.role = Variable::kLabel}), .kids = {small_number(context, uniform)}};
  if (node.kids[0].is(kLiteral)) node.kids[0] = work_item_number(context, true);
  Context inner = nested(context, uniform, "barrier_in_switch");
  inner.breaks = {node.id, inner.together};
  std::vector<int> labels{0, 1, 2, 3, kNone, kNone};
  labels.back() = dice_.pick({4, 7, 100});
  dice_.shuffle(labels);
  labels.resize(dice_.between(2, 4));
  for (const int label : labels) {
    Context scope = inner;
    Node part{.form = &kCase, .id = label};
    statements(scope, part.kids, dice_.pick({0, 1, 1, 1, 2}));
    if (dice_.one_in(3)) barrier(scope, part.kids);
    if (dice_.one_in(2) && has("break")) part.kids.push_back({.form = &kBreak, .id = node.id});
    node.kids.push_back(std::move(part));
  }
  out.push_back(std::move(node));
}

int Builder::add_counter(Context& context, bool uniform) {
  context.variables.push_back(add({.role = Variable::kCounter, .read_only = true, .uniform = uniform}));
  return context.variables.back();
}

void Builder::loop(Context& context, Statements& out, const Form& form) {
  const bool uniform = draws_uniform(context);
  Node node{.form = &form, .kids = {number(0), small_number(context, uniform)}};
  Context inner = nested(context, uniform, "barrier_in_loop");
  node.id = add_counter(inner, inner.together);
  inner.breaks = inner.continues = {node.id, inner.together};
  if (node.is(kFor)) {
    node.kids.push_back(number(dice_.pick({1, 1, 1, 2})));
    if (!uniform && !context.in_helper && dice_.one_in(3)) {
      const size_t size = program_.launch.group_size();
      const Node extra = number(size + dice_.below(size));
      node.kids = {position(kInGroup), applied("+", {small_number(context, true), extra}),
                   position(kGroupSize)};
    } else if (dice_.one_in(4)) {
      node.text = dice_.one_in(3) && program_.version >= 200 ? "unroll" : "down";
    }
  }
  node.kids.push_back(block(inner));
  out.push_back(std::move(node));
}

void Builder::goto_loop(Context& context, Statements& out) {
  const bool uniform = draws_uniform(context);
  Node node{
      .form = &kGotoLoop,
      .kids = {dice_.one_in(2) ? condition(context, uniform) : number(0), small_number(context, uniform)}};
  Context inner = nested(context, uniform, "barrier_in_loop");
  node.id = add_counter(inner, inner.together);
  node.kids.push_back(block(inner));
  node.kids.push_back(block(inner));
  out.push_back(std::move(node));
}

void Builder::long_loop(Context& context, Statements& out) {
  if (context.depth > 1 || !has("for") || program_.launch.items() > 32) return;
  Node bound = number(dice_.between(64, 130));
  if (dice_.one_in(2)) bound = applied("+", {bound, small_number(context, true)});
  Context inner = nested(context, false, "");
  const int counter = add_counter(inner, false);
  Statements body;
  store(inner, body);
  out.push_back({.form = &kFor, .id = counter, .kids = {number(0), bound, number(1), block_of(body)}});
}

void Builder::labelled(Context& context, Statements& out) {
  const bool uniform = draws_uniform(context);
  Node node{.form = &kLabelled, .id = add({.role = Variable::kLabel})};
  Context inner = nested(context, uniform, "barrier_in_branch");
  inner.labels.push_back({node.id, inner.together});
  statements(inner, node.kids, dice_.below(2));
  if (has("if") && (node.kids.empty() || dice_.one_in(2)))
    node.kids.push_back(branch_of(condition(inner, uniform), {{.form = &kGoto, .id = node.id}}));
  statements(inner, node.kids, 1);
  out.push_back(std::move(node));
}

// `by_all` if no item can jump without the others.
std::optional<Node> Builder::any_jump(const Context& context, bool by_all) {
  std::vector<Node> jumps;
  const auto offer = [&](const Form& form, std::string_view feature, Target target, size_t weight) {
    if (target.id != kNone && has(feature) && (by_all || !target.needs_group))
      jumps.insert(jumps.end(), weight, {.form = &form, .id = target.id});
  };
  offer(kBreak, "break", context.breaks, 3);
  offer(kContinue, "continue", context.continues, 3);
  for (const Target& label : context.labels) offer(kGoto, "goto", label, 3);
  if (context.may_leave) offer(kReturn, "return", context.returns, 1);
  if (jumps.empty()) return std::nullopt;
  Node jump = dice_.pick(jumps);
  if (jump.is(kReturn) && context.result) jump.kids.push_back(expression(context, *context.result, {1}));
  return jump;
}

void Builder::jump(Context& context, Statements& out) {
  const bool uniform = draws_uniform(context);
  const std::optional<Node> leave = has("if") ? any_jump(context, uniform && context.together) : std::nullopt;
  // A whole group that returns leaves little to judge.
  if (!leave || (leave->is(kReturn) && uniform && !dice_.one_in(4))) return;
  Context inner = nested(context, uniform, "barrier_in_branch");
  const Node test = condition(context, uniform);
  Statements taken;
  statements(inner, taken, dice_.one_in(3) ? 1 : 0);
  taken.push_back(*leave);
  out.push_back(branch_of(test, taken));
}

void Builder::unreached(Context& context, Statements& out) {
  if (!has("if")) return;
  const bool uniform = draws_uniform(context);
  Context inner = nested(context, uniform, "barrier_in_branch");
  inner.may_leave = true;
  const Node test = never(context, uniform);
  Statements taken;
  statements(inner, taken, dice_.below(2));
  if (dice_.one_in(3) && has("endless_loop")) {
    taken.push_back({.form = &kEndless});
  } else if (const std::optional<Node> leave = any_jump(inner, true)) {
    taken.push_back(*leave);
  }
  if (!taken.empty()) out.push_back(branch_of(test, taken));
}

void Builder::procedure_call(Context& context, Statements& out) {
  Node call{.form = &kRun};
  if (helpers_left_ > 0 && (helpers_.empty() || dice_.one_in(2))) {
    for (int left = dice_.between(1, 2); left > 0; --left) {
      if (const std::optional<Node> address = any_address(context)) call.kids.push_back(*address);
    }
    if (call.kids.empty() && !meets(context)) return;
    if (dice_.one_in(2)) call.kids.push_back(expression(context, any_type(), {1}));
    call.id = add_helper(context, call.kids, std::nullopt);
    return out.push_back(call);
  }
  if (helpers_.empty()) return;
  call.id = dice_.pick(helpers_);
  const Function& helper = program_.functions[call.id];
  if (helper.gives_value || (helper.needs_group && !meets(context))) return;
  if (const std::optional<Node> complete = with_arguments(context, call, {1})) out.push_back(*complete);
}

}  // namespace ocltst::fuzz::kernel
