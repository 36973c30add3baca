#include "tidy.hpp"

#include <set>

#include "forms.hpp"

namespace ocltst::fuzz::kernel {
namespace {

bool is_target(const Node& node) { return node.form->is_loop || node.is(kSwitch) || node.is(kLabelled); }

// `visible` has the variables and the targets in scope. False if the node cannot stand.
bool repair_node(const Program& program, Node& node, Use use, std::vector<int>& visible) {
  if (node.is(kName) || is_jump(node))
    if (program.variables[node.id].is_scoped() && std::ranges::count(visible, node.id) == 0) return false;
  const size_t outside = visible.size();
  if (is_target(node)) visible.push_back(node.id);
  bool stands = true;
  for (size_t i = 0; i < node.kids.size(); ++i) {
    const Use kids_use = use_of(node, use, i);
    if (repair_node(program, node.kids[i], kids_use, visible)) continue;
    if (kids_use == Use::kValue) {
      node.kids[i] = constant_for(node.kids[i]);
    } else if (node.form->is_list) {
      node.kids.erase(node.kids.begin() + std::ptrdiff_t(i--));
    } else {
      stands = false;
    }
  }
  visible.resize(outside);
  if (stands && node.is(kDeclare)) visible.push_back(node.id);
  return stands;
}

// Which variables an output depends on, whatever the order of statements.
class Liveness {
 public:
  explicit Liveness(const Program& program) : program_(program) {
    for (size_t before = SIZE_MAX; before != live_.size();) {
      before = live_.size();
      for (const int function : program.used_functions()) mark(program.functions[function].body);
    }
  }

  bool is_live(int id) const {
    const Variable& variable = program_.variables[id];
    return variable.is_output() || live_.contains(id);
  }

  bool matters(const Node& statement) const {
    if (statement.is(kDeclare)) return is_live(statement.id);
    if (is_store(statement)) {
      const int target = root_of(statement);
      return is_live(target) || program_.variables[target].role == Variable::kPointer;
    }
    if (statement.is(kRun)) return matters(program_.functions[statement.id].body);
    if (statement.form->is_list || statement.form->is_loop || statement.is(kIf) || statement.is(kSwitch)) {
      return std::ranges::any_of(statement.kids,
                                 [&](const Node& kid) { return kid.is_statement() && matters(kid); });
    }
    return true;
  }

 private:
  void mark(const Node& node) {
    if (node.is_statement() && !matters(node)) return;
    if (node.is(kName)) live_.insert(node.id);
    for (size_t i = 0; i < node.kids.size(); ++i) {
      if (!is_call(node) || is_live(program_.functions[node.id].parameters[i])) mark(node.kids[i]);
    }
  }

  const Program& program_;
  std::set<int> live_;
};

bool drop_parameters(Program& program, const Liveness& liveness) {
  bool dropped = false;
  for (const int id : program.used_functions()) {
    std::vector<int>& parameters = program.functions[id].parameters;
    for (auto i = std::ssize(parameters) - 1; i >= 0; --i) {
      if (liveness.is_live(parameters[i])) continue;
      parameters.erase(parameters.begin() + i);
      dropped = true;
      for (Function& caller : program.functions) {
        walk(caller.body, [&](Node& node) {
          if (is_call(node) && node.id == id) node.kids.erase(node.kids.begin() + i);
        });
      }
    }
  }
  return dropped;
}

// A label that nothing jumps to, or a block in a list, gives way to its statements.
void flatten(Node& list) {
  std::vector<Node> flat;
  for (Node& statement : list.kids) {
    const auto jumps_there = [&](const Node& node) { return node.is(kGoto) && node.id == statement.id; };
    if (statement.is(kBlock) || (statement.is(kLabelled) && !contains(statement, jumps_there))) {
      flatten(statement);
      std::ranges::move(statement.kids, std::back_inserter(flat));
    } else {
      flat.push_back(std::move(statement));
    }
  }
  list.kids = std::move(flat);
}

size_t weight_of(Type type) { return type.lanes + (type.lane_size == 4 ? 0 : 2) + (type.is_float() ? 1 : 0); }

size_t weight_of(const Value& value) {
  size_t weight = 0;
  for (size_t i = 0; i < value.type.lanes; ++i) {
    const clc::Exact lane = clc::value_of(value.type, value.lane(i));
    weight = std::max<size_t>(weight, lane == 0 || lane == 1                             ? 0
                                      : std::abs(lane) < 100 && lane == std::trunc(lane) ? 1
                                                                                         : 2);
  }
  return weight;
}

}  // namespace

void repair(Program& program) {
  for (Function& function : program.functions) {
    std::vector<int> visible = function.parameters;
    visible.push_back(function.result);
    repair_node(program, function.body, Use::kStatement, visible);
    walk(function.body, [](Node& node) {
      if (node.form->is_list) flatten(node);
    });
    std::vector<Node>& body = function.body.kids;
    if (function.gives_value && (body.empty() || !body.back().is(kReturn)))
      body.push_back({.form = &kReturn,
                      .id = function.result,
                      .kids = {number(1, program.type_of(function.result).plain)}});
  }
}

bool sweep(Program& program) {
  const Liveness liveness(program);
  const bool had_statements =
      drop_statements(program, [&](const Node& node) { return !liveness.matters(node); });
  const bool had_parameters = drop_parameters(program, liveness);
  repair(program);
  return had_statements || had_parameters;
}

size_t weight_of(const Node& node) {
  size_t weight = 4 + weight_of(node.type.plain) + (node.is(kLiteral) ? weight_of(node.value) : 3);
  if (node.is(kBarrier) && node.id == (kLocalFence | kGlobalFence)) ++weight;
  if (node.is(kQuery) || (node.is(kFor) && !node.text.empty())) ++weight;
  for (const Node& kid : node.kids) weight += weight_of(kid);
  return weight;
}

size_t weight_of(const Program& program) {
  const Launch& launch = program.launch;
  size_t weight = launch.items() + launch.group_count() + launch.dimensions + launch.has_offset() +
                  !program.optimize + program.states_group_size + (program.version != kPlainVersion);
  for (const int function : program.used_functions()) weight += weight_of(program.functions[function].body);
  for (const int id : program.used_variables()) {
    const Variable& variable = program.variables[id];
    weight += weight_of(variable.type.plain) + variable.is_volatile +
              (variable.role == Variable::kTable ? weight_of(variable.initializer) : 0);
    for (const Value& value : variable.data) weight += 1 + weight_of(value);
  }
  return weight;
}

}  // namespace ocltst::fuzz::kernel
