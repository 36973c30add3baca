// Draws the mix of a seed, the launch, and what stands around the statements.
#include "builder.hpp"
#include "features.hpp"

namespace ocltst::fuzz::kernel {
namespace {

constexpr size_t kMostSharedBytes = 6144;  // Of each of two arrays.
constexpr size_t kLargestRecord = 256;
constexpr size_t kMostResults = 4;
constexpr unsigned kFocusWeight = 70;

}  // namespace

Builder::Builder(uint64_t seed, const Features& allowed, unsigned attempt)
    : dice_(seed, "kernel" + std::to_string(attempt)) {
  // Each kind of statement has its turn to stand out, so that a few seeds in a row have them all.
  const Kind& focus = kinds()[seed % kinds().size()];
  // A throw for every name, so that a feature more or less changes little else.
  const unsigned keep = dice_.pick({60U, 75U, 90U});
  for (const std::string& name : all_feature_names()) {
    const bool is_basic = name == "if" || name == "argument" || name == "divergence" ||
                          name.starts_with("barrier") || name == "sub_group_shuffle";
    const bool is_kept = dice_.percent(is_basic ? 90 : keep);
    if ((is_kept || name == focus.feature) && allowed.contains(name)) features_.insert(name);
  }
  for (const Kind& kind : kinds()) {
    const unsigned weight = kind.weight * dice_.pick({1U, 1U, 2U, 5U}) + (&kind == &focus ? kFocusWeight : 0);
    statement_weights_.push_back(kind.feature.empty() || has(kind.feature) ? weight : 0);
  }
  for (const unsigned weight : {8, 5, 1, 2, 2, 2, 3, 1})
    expression_weights_.push_back(weight * dice_.pick({1, 1, 3}));
  expression_depth_ = dice_.pick({1, 1, 2, 2, 3});
  uniform_percent_ = dice_.pick({30, 50, 75});
  barrier_percent_ = dice_.pick({0, 20, 40});
  repeat_percent_ = dice_.pick({0, 10, 30});
  statements_left_ = dice_.between(6, 18);
  helpers_left_ = has("function") ? dice_.between(1, 3) : 0;
}

int Builder::add(Variable variable) {
  program_.variables.push_back(std::move(variable));
  return int(program_.variables.size()) - 1;
}

void Builder::draw_version() {
  std::vector<int> versions{kPlainVersion};
  for (const auto& [name, version] : kVersions) {
    if (has(name)) versions.insert(versions.end(), version >= 200 ? 2 : 1, version);
  }
  program_.version = dice_.pick(versions);
  if (program_.version < 200) {
    for (const char* name : {"generic", "work_group", "sub_group"}) features_.erase(name);
  }
  program_.optimize = !dice_.one_in(5) || !has("no_optimization");
  program_.states_group_size = dice_.one_in(8) && has("required_group_size");
}

void Builder::draw_types() {
  std::vector<Type> types;
  for (const Type type : {clc::kChar, clc::kUchar, clc::kShort, clc::kUshort, clc::kInt, clc::kUint,
                          clc::kUint, clc::kLong, clc::kUlong, clc::kHalf, clc::kHalf, clc::kFloat,
                          clc::kFloat, clc::kFloat, clc::kDouble, clc::kDouble}) {
    if (allows(type)) types.push_back(type);
  }
  for (int left = dice_.between(1, 3); left > 0; --left) lanes_.push_back(dice_.pick(types));
  widths_ = {1};
  for (int left = has("vector") ? dice_.between(0, 2) : 0; left > 0; --left)
    widths_.push_back(dice_.pick<size_t>({2, 2, 3, 3, 4, 4, 4, 8, 16}));
}

void Builder::draw_launch() {
  Launch& launch = program_.launch;
  size_t size =
      dice_.pick<size_t>({1, 2, 3, 4, 4, 5, 7, 8, 8, 8, 12, 13, 16, 16, 16, 17, 24, 31, 32, 32, 33, 48, 64});
  if (!has(kGroupLimits[0].first)) size = std::min(size, kSmallGroup);
  if (const auto& [name, limit] = dice_.pick(kGroupLimits); dice_.one_in(8) && has(name)) {
    size = dice_.one_in(2) ? limit : limit - dice_.below(limit / 2);
    statements_left_ = std::min(statements_left_, limit > 256 ? 3 : 6);
  }
  launch.dimensions = has("dimensions") ? dice_.pick({1, 1, 2, 3}) : 1;
  for (size_t i = 1; i < launch.dimensions; ++i) {
    launch.local[i] = std::min(size, dice_.pick<size_t>({1, 2, 2, 3, 4}));
    size /= launch.local[i];
  }
  launch.local[0] = size;
  if (launch.dimensions > 1 && size <= 64 && dice_.one_in(4)) std::swap(launch.local[0], launch.local[1]);
  const bool shifted = dice_.one_in(4) && has("offset");
  for (size_t i = 0; i < launch.dimensions; ++i) {
    if (dice_.one_in(2) && has("groups") && launch.items() <= 64) launch.groups[i] = dice_.between(2, 3);
    if (shifted) launch.offset[i] = dice_.pick({1, 3, 16, 1001});
  }
}

void Builder::draw_records() {
  if (has("union") && dice_.one_in(2)) {
    const size_t size = dice_.pick({4, 8, 16});
    Record record{.is_union = true, .members = {}};
    for (int left = dice_.between(2, 3); left > 0; --left) {
      Type lane = dice_.pick(clc::kIntegers);
      if (!allows(lane) || lane.lane_size > size) lane = clc::kUint;
      const size_t count = size / lane.lane_size;
      const bool as_vector = count == 1 || (dice_.one_in(2) && has("vector"));
      record.members.push_back(as_vector ? DataType{lane.vector(count)} : DataType{lane, kNone, count});
    }
    program_.records.push_back(record);
  }
  for (int left = has("struct") ? dice_.between(0, 2) : 0; left > 0; --left) {
    Record record;
    for (int members = dice_.between(1, 4); members > 0; --members) {
      const DataType member = any_data_type();
      record.members.push_back(program_.size_of(member) > kLargestRecord / 4 ? DataType{} : member);
    }
    program_.records.push_back(record);
  }
}

void Builder::add_inputs(Context& context) {
  const auto add_input = [&](Variable input, size_t values) {
    input.role = Variable::kArgument;
    input.read_only = input.uniform = true;
    while (input.data.size() < values) input.data.push_back(any_value(input.type.plain, true));
    context.variables.push_back(add(input));
    return context.variables.back();
  };
  if (has("argument")) {
    count_argument_ = add_input({.data = {Value::filled(clc::kInt, dice_.between(1, 4))}}, 1);
    if (dice_.one_in(2)) add_input({.type = {any_type()}}, 1);
  }
  for (int left = dice_.between(1, 2); left > 0; --left) {
    const Type type = any_type();
    const size_t values = dice_.pick({3, 4, 5, 7});
    if (dice_.one_in(3)) {
      const bool is_constant = dice_.one_in(2) && has("constant");
      add_input({.space = is_constant ? Space::kConstant : Space::kGlobal, .type = {type, kNone, values}},
                values);
    } else {
      variable(add_input({.space = Space::kGlobal, .type = {type}, .per_item = true}, values)).uniform =
          false;
    }
  }
}

void Builder::add_table(Context& context) {
  DataType type = any_data_type();
  if (type.record == kNone) type.count = dice_.between(2, 5);
  const Node contents = initializer({}, type, {.depth = -1, .uniform = true});
  context.variables.push_back(add({.role = Variable::kTable,
                                   .space = Space::kConstant,
                                   .type = type,
                                   .read_only = true,
                                   .uniform = true,
                                   .initializer = contents}));
}

void Builder::add_tally(Context& context) {
  Variable tally = any_tally(Variable::kArgument, Space::kGlobal);
  tally.data = {any_value(tally.type.plain)};
  context.tallies.push_back(add(tally));
}

void Builder::add_shared(Context& context, Statements& out) {
  DataType type = dice_.one_in(4) ? any_data_type().element() : DataType{any_type()};
  // A device pads a record, at worst each byte to a vector.
  const size_t room = type.is_plain() ? program_.size_of(type) : 4 * kLargestRecord;
  if (room * program_.launch.group_size() > kMostSharedBytes) type = {};
  if (program_.size_of(type) * program_.launch.group_size() > kMostSharedBytes) return;
  const Node first = type.is_plain() ? expression(context, type.plain, {1})
                                     : name_of(program_, declare(context, out, type, false));
  const bool is_argument = type.is_plain() && dice_.one_in(4);
  const int id = add({.role = is_argument ? Variable::kArgument : Variable::kShared,
                      .space = Space::kLocal,
                      .type = type,
                      .per_item = true});
  out.push_back(assignment(whole(context, id, {0}), first));
  context.variables.push_back(id);
}

int Builder::add_output(Type type) {
  return add({.role = Variable::kArgument,
              .space = Space::kGlobal,
              .type = {type},
              .per_item = true,
              .data = {number(dice_.pick({0, 7}), type).value}});
}

// What the kernel computed goes out, those variables first that it changed.
void Builder::store_results(Context& context, Statements& out) {
  std::vector<int> results = context.variables;
  std::erase_if(results, [&](int id) { return variable(id).read_only || variable(id).is_output(); });
  dice_.shuffle(results);
  const Node body = block_of(out);
  std::ranges::stable_partition(results, [&](int id) {
    return contains(body, [&](const Node& node) { return node.form->has_target && root_of(node) == id; });
  });
  results.resize(std::min(results.size(), program_.launch.items() > 256 ? 1 : kMostResults));
  for (const int id : results) {
    const Node place = whole(context, id, {0});
    Node value = plain_part(context, place, {1});
    if (!place.type.is_plain()) {
      const Type type = value.type.plain;
      Node more = fitted(plain_part(context, place, {1}), type);
      value = fitted(applied("+", {value, more}), type);
    }
    out.push_back(assignment(whole(context, add_output(value.type.plain), {0}), value));
  }
}

int Builder::add_helper(const Context& caller, const std::vector<Node>& arguments,
                        std::optional<Type> result) {
  --helpers_left_;
  Function helper{.parameters = {}, .gives_value = result.has_value(), .body = {}};
  helper.result = add({.role = Variable::kLabel, .type = {result.value_or(clc::kInt)}});
  Context context = nested(caller, !result && dice_.percent(70), "barrier_in_function");
  context.in_helper = context.may_leave = true;
  context.breaks = context.continues = {};
  context.labels.clear();
  context.tallies.clear();
  context.computed.clear();
  context.tested.clear();
  context.returns = {helper.result, context.together};
  context.published = kNone;
  context.result = result;
  context.depth = 1;
  std::erase_if(context.variables, [&](int id) { return variable(id).role != Variable::kTable; });
  for (const Node& argument : arguments) {
    helper.parameters.push_back(
        add(argument.form->is_pointer ? pointer_to(argument) : Variable{.type = argument.type}));
    context.variables.push_back(helper.parameters.back());
  }
  Statements body;
  statements(context, body, dice_.between(result ? 0 : 1, 2));
  if (dice_.one_in(2) && !result) barrier(context, body);
  if (dice_.one_in(2) && !result) store(context, body);
  if (result)
    body.push_back({.form = &kReturn, .id = helper.result, .kids = {expression(context, *result, {2})}});
  helper.body = block_of(body);
  helper.needs_group = context.together;
  program_.functions.push_back(helper);
  helpers_.push_back(int(program_.functions.size()) - 1);
  return helpers_.back();
}

Program Builder::build() {
  draw_version();
  draw_types();
  draw_launch();
  draw_records();
  Context context;
  context.returns = {add({.role = Variable::kLabel}), true};
  program_.functions.push_back({.parameters = {}, .result = context.returns.id, .body = {}});
  const int output = add_output(any_type());
  add_inputs(context);
  if (has("constant") && dice_.one_in(3)) add_table(context);
  if (has("atomic")) add_tally(context);

  Statements body;
  for (int left = program_.launch.items() > 256 ? 1 : dice_.between(1, 3); left > 0; --left)
    declare(context, body, any_data_type(), false);
  context.variables.push_back(output);
  for (int left = has("local") ? dice_.pick({0, 1, 1, 1, 2}) : 0; left > 0; --left) add_shared(context, body);
  // From here on nobody waits for an item, which may then return by itself.
  const int parting = has("return") && dice_.one_in(3) ? statements_left_ / 3 : 0;
  while (statements_left_ > 0) {
    if (statements_left_ <= parting) context.together = context.returns.needs_group = false;
    statements(context, body, 1);
  }
  store_results(context, body);
  program_.functions[0].body = block_of(body);
  return std::move(program_);
}

}  // namespace ocltst::fuzz::kernel
