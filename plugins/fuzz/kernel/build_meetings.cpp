// Draws the statements through which items meet.
#include "builder.hpp"

namespace ocltst::fuzz::kernel {
namespace {

// For statements that a barrier must follow.
Context enclosed(Context context) {
  context.breaks = context.continues = {};
  context.labels.clear();
  context.may_leave = false;
  ++context.depth;
  return context;
}

}  // namespace

Node Builder::barrier_for(Space space) {
  const int needed = space == Space::kLocal ? kLocalFence : kGlobalFence;
  return {.form = &kBarrier, .id = dice_.one_in(5) ? kLocalFence | kGlobalFence : needed};
}

void Builder::barrier(Context& context, Statements& out) {
  if (!meets(context) || !has("barrier") || (!out.empty() && out.back().is(kBarrier))) return;
  out.push_back(barrier_for(dice_.pick({Space::kLocal, Space::kLocal, Space::kGlobal})));
}

// A driver that runs items in turn must save or recompute the result of each kind of operation at a barrier.
void Builder::carry(Context& context, Statements& out) {
  if (!meets(context) || context.in_helper || program_.launch.items() > 256) return;
  const Type type = any_type();
  std::vector<int> carried;
  for (int left = dice_.between(1, 2); left > 0; --left) {
    out.push_back({.form = &kDeclare,
                   .id = carried.emplace_back(add({.type = {type}})),
                   .kids = {expression(context, type, {1})}});
  }
  barrier(context, out);
  for (const int id : carried)
    out.push_back(assignment(whole(context, add_output(type), {0}), name_of(program_, id)));
}

int Builder::pick_shared(const Context& context) {
  if (!meets(context) || !has("barrier") || context.published != kNone) return kNone;
  std::vector<int> shared;
  for (const int id : context.variables) {
    if (!variable(id).per_item || variable(id).read_only) continue;
    shared.insert(shared.end(), variable(id).space == Space::kLocal ? 2 : has("global_exchange") ? 1 : 0, id);
  }
  return shared.empty() ? kNone : dice_.pick(shared);
}

// Between two barriers, every item may read the others' elements.
void Builder::exchange(Context& context, Statements& out) {
  const int id = pick_shared(context);
  if (id == kNone) return;
  const Node own = plain_part(context, whole(context, id, {0}), {0});
  out.push_back(assignment(own, expression(context, own.type.plain, {expression_depth_})));
  out.push_back(barrier_for(variable(id).space));
  Context reading = enclosed(context);
  reading.published = id;
  const Node other = plain_part(reading, whole(reading, id, {1}), {0});
  meeting_result(reading, out, {.form = &kAssign, .kids = {{}, other}}, other.type.plain);
  statements(reading, out, dice_.below(3));
  out.push_back(barrier_for(variable(id).space));
  context.variables = reading.variables;
}

void Builder::tree_reduction(Context& context, Statements& out) {
  const int id = has("for") && has("if") && has("divergence") ? pick_shared(context) : kNone;
  if (id == kNone || !variable(id).type.is_plain() || program_.launch.group_size() > 256) return;
  const Space space = variable(id).space;
  Context inner = context;
  const int counter = add_counter(inner, true);
  const Node gap = name_of(program_, counter), me = position(kInGroup), size = position(kGroupSize);
  const Node own = whole(context, id, {0});
  const Node other = element_of(own.kids[0], applied("+", {own.kids[1], gap}));
  const Type type = own.type.plain;
  const char* operation = dice_.one_in(2) && has("built_in") ? dice_.pick({"min", "max"}) : "+";
  const Node takes_part = applied(
      "&&",
      {applied("<", {applied("+", {me, gap}), size}),
       applied("==", {applied("&", {me, applied("-", {applied("+", {gap, gap}), number(1)})}), number(0)})});
  const Node round = branch_of(takes_part, {assignment(own, fitted(applied(operation, {own, other}), type))});
  out.push_back(barrier_for(space));
  out.push_back(
      {.form = &kFor, .id = counter, .kids = {number(1), size, gap, block_of({round, barrier_for(space)})}});
}

// Items leave the loop one by one, but only after the rounds in which they meet.
void Builder::uneven_loop(Context& context, Statements& out) {
  if (!meets(context)) return;
  for (const char* needed : {"barrier", "barrier_in_loop", "barrier_in_branch", "for", "if", "divergence"}) {
    if (!has(needed)) return;
  }
  const bool by_argument = count_argument_ != kNone && !context.in_helper;
  const Node common = by_argument ? name_of(program_, count_argument_) : number(2);
  const Node bound = applied("+", {common, small_number(context, false)});
  Context inner = enclosed(context);
  inner.together = false;
  const int counter = add_counter(inner, false);
  Node body = block(inner);
  body.kids.push_back(
      branch_of(applied("<", {name_of(program_, counter), common}), {barrier_for(Space::kLocal)}));
  out.push_back({.form = &kFor, .id = counter, .kids = {number(0), bound, number(1), body}});
}

Variable Builder::any_tally(Variable::Role role, Space space) {
  const std::string_view operation = dice_.pick({"add", "add", "add", "min", "max", "and", "or", "xor"});
  const Type type = operation != "add" && dice_.one_in(2) ? clc::kInt : clc::kUint;
  const size_t count = space == Space::kLocal ? 1 : dice_.between(1, 3);
  return {.role = role, .space = space, .type = {type, kNone, count}, .atomic = operation};
}

// What an atomic function gives depends on the order, so nothing uses it.
void Builder::atomic(Context& context, Statements& out) {
  if (context.tallies.empty()) return;
  const int id = dice_.one_in(4) ? context.tallies.front() : context.tallies.back();
  const Node tally = name_of(program_, id);
  Node node{.form = &kAtomic,
            .kids = {tally.type.count == 1 ? element_of(tally, number(0)) : any_part(context, tally, {0})},
            .text = std::string(variable(id).atomic)};
  const bool reduces = node.text == "add" || node.text == "min" || node.text == "max";
  if (reduces && meets(context) && has("sub_group") && dice_.one_in(2)) {
    node.form = &kSubGroupAtomic;
    node.kids[0].kids[1] = number(0);
  } else if (node.text == "add") {
    node.text = dice_.pick({"add", "add", "sub", "inc", "dec"});
  }
  if (node.text != "inc" && node.text != "dec")
    node.kids.push_back(expression(context, tally.type.plain, {1}));
  out.push_back(node);
}

void Builder::local_atomics(Context& context, Statements& out) {
  if (!meets(context) || context.in_helper) return;
  if (!has("barrier") || !has("local") || !has("if") || !has("divergence")) return;
  const int id = add(any_tally(Variable::kShared, Space::kLocal));
  const Node tally = element_of(name_of(program_, id), number(0));
  const Type type = tally.type.plain;
  out.push_back(branch_of(applied("==", {position(kInGroup), number(0)}),
                          {assignment(tally, leaf(context, type, {0}))}));
  out.push_back(barrier_for(Space::kLocal));
  Context inner = enclosed(context);
  inner.tallies = {id};
  atomic(inner, out);
  statements(inner, out, dice_.below(2));
  out.push_back(barrier_for(Space::kLocal));
  meeting_result(context, out, {.form = &kAssign, .kids = {{}, tally}}, type);
  out.push_back(barrier_for(Space::kLocal));
}

// Gives a statement the place for its result.
void Builder::meeting_result(Context& context, Statements& out, Node meeting, Type type) {
  if (const std::optional<Node> place = place_of_type(context, {type}, Purpose::kWrite)) {
    meeting.kids[0] = *place;
    return out.push_back(std::move(meeting));
  }
  const int id = add({.type = {type}});
  meeting.kids[0] = name_of(program_, id);
  out.push_back(
      {.form = &kDeclare, .id = id, .kids = {meeting.is(kAssign) ? meeting.kids[1] : number(0, type)}});
  if (!meeting.is(kAssign)) out.push_back(meeting);
  context.variables.push_back(id);
  const int user = pick_variable(context, Purpose::kWrite, false);
  if (user == id) return;
  const Node place = plain_part(context, whole(context, user, {0}), {0});
  const Type wanted = place.type.plain;
  out.push_back(assignment(place, fitted(applied("+", {place, fitted(meeting.kids[0], wanted)}), wanted)));
}

void Builder::work_group(Context& context, Statements& out) {
  if (!meets(context) || !has("work_group")) return;
  Type type = dice_.pick(lanes_);
  if (type.lane_size < 4) type = clc::kUint;
  std::string name =
      dice_.pick({"reduce_", "reduce_", "scan_inclusive_", "scan_exclusive_", "broadcast", "all", "any"});
  const bool is_vote = name.starts_with('a');
  if (is_vote) type = clc::kInt;
  // Only an unsigned sum is the same in every order.
  if (name.ends_with('_'))
    name += type.kind == Type::kUnsigned && dice_.one_in(2) ? "add" : dice_.pick({"min", "max"});
  const Node operand = is_vote ? condition(context, false) : expression(context, type, {1});
  meeting_result(context, out,
                 {.form = &kWorkGroup, .id = int(dice_.below(64)), .kids = {{}, operand}, .text = name},
                 type);
}

void Builder::sub_group(Context& context, Statements& out) {
  if (!meets(context) || !has("sub_group")) return;
  if (dice_.one_in(6)) return out.push_back({.form = &kSubGroupBarrier});
  const size_t count = sub_group_identities().size();
  const size_t identity = dice_.one_in(4) ? count - 1 : dice_.below(count);
  if (!has(sub_group_identities()[identity].feature)) return;
  meeting_result(context, out,
                 {.form = &kSubGroup, .id = int(identity), .kids = {{}, leaf(context, clc::kUint, {0})}},
                 clc::kUint);
}

}  // namespace ocltst::fuzz::kernel
