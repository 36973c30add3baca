#include "edits.hpp"

#include <map>
#include <set>

#include "features.hpp"
#include "forms.hpp"
#include "retype.hpp"
#include "tidy.hpp"

namespace ocltst::fuzz::kernel {
namespace {

// A node, and the way to it in a copy of the program.
struct Site {
  Node& in(Program& program) const {
    Node* found = &program.functions[function].body;
    for (const size_t kid : path) found = &found->kids[kid];
    return *found;
  }

  const Node* node;
  Use use;
  bool is_root;  // An expression that a statement holds.
  int function;
  std::vector<size_t> path;
};

void collect(const Site& site, std::vector<Site>& sites) {
  sites.push_back(site);
  for (size_t i = 0; i < site.node->kids.size(); ++i) {
    Site kid{&site.node->kids[i], use_of(*site.node, site.use, i), site.node->is_statement(), site.function,
             site.path};
    kid.path.push_back(i);
    collect(kid, sites);
  }
}

// The values that an expression is made of, less those that only find a place.
std::vector<const Node*> operands_of(const Node& expression) {
  std::vector<const Node*> operands;
  for (size_t i = expression.is(kChoose) ? 1 : 0; i < expression.kids.size() && !expression.is(kIndex); ++i) {
    if (use_of(expression, Use::kValue, i) == Use::kValue && !expression.kids[i].is(kLiteral))
      operands.push_back(&expression.kids[i]);
  }
  return operands;
}

// Puts in each value that a statement stores a plain sum or a constant, which leaves the flow of control.
void simplify_values(Program& program, bool to_constants) {
  for (Function& function : program.functions) {
    walk(function.body, [&](Node& node) {
      if (node.is(kDeclare) && node.kids[0].type.is_plain() && !node.kids[0].form->is_pointer)
        node.kids[0] = constant_for(node.kids[0]);
      if (!node.is(kAssign) || !node.kids[0].type.is_plain() || node.kids[1].kids.empty()) return;
      const Type type = node.kids[0].type.plain;
      const Node simple =
          to_constants ? number(3, type) : fitted(applied("+", {node.kids[0], number(1, type.lane())}), type);
      if (weight_of(simple) < weight_of(node.kids[1]) && !program.variables[root_of(node)].is_output())
        node.kids[1] = simple;
    });
  }
}

void plain_options(Program& program) {
  if (version_needed(program) <= kPlainVersion) program.version = kPlainVersion;
  program.states_group_size = false;
  program.launch.offset = {};
  for (Variable& variable : program.variables) variable.is_volatile = false;
}

class EditList {
 public:
  explicit EditList(const Program& program) : program_(program) {
    for (const int function : program.used_functions())
      collect({&program.functions[function].body, Use::kStatement, false, function, {}}, sites_);
  }

  std::vector<Edit> make() {
    keep_one_output();
    edit_all_at_once();
    shrink_launch();
    simplify_types();
    for (const Site& site : sites_) {
      if (site.node->form->is_list) drop_from(site);
      if (site.use == Use::kStatement) hoist(site);
    }
    add_ranked();
    for (const Site& site : sites_) {
      if (site.use == Use::kValue) simplify(site);
      trim(site);
    }
    add_ranked();
    shorten_data();
    store_straight_to_output();
    return std::move(edits_);
  }

 private:
  // `gain` is about the weight that it takes out.
  void rank(size_t gain, Edit edit) { ranked_.emplace(gain, std::move(edit)); }
  void add_ranked() {
    for (auto& [gain, edit] : ranked_) edits_.push_back(std::move(edit));
    ranked_.clear();
  }
  void replace(const Site& site, const Node& smaller) {
    const size_t before = weight_of(*site.node), after = weight_of(smaller);
    if (after < before)
      rank(before - after, [site, smaller](Program& program) { site.in(program) = smaller; });
  }

  void keep_one_output() {
    std::vector<int> outputs = program_.arguments();
    std::erase_if(outputs, [&](int id) { return !program_.variables[id].is_output(); });
    for (const int kept : outputs) {
      edits_.emplace_back([kept](Program& program) {
        drop_statements(program, [&](const Node& node) {
          return is_store(node) && root_of(node) != kept && program.variables[root_of(node)].is_output();
        });
        sweep(program);
      });
    }
  }

  void edit_all_at_once() {
    edits_.emplace_back(
        [](Program& program) { drop_statements(program, [](const Node& node) { return !node.reached; }); });
    edits_.emplace_back([](Program& program) { simplify_values(program, true); });
    edits_.emplace_back([](Program& program) { simplify_values(program, false); });

    edits_.emplace_back(plain_options);
    edits_.emplace_back([](Program& program) { program.optimize = true; });
  }

  void shrink_launch() {
    const Launch& launch = program_.launch;
    const auto offer = [&](const Launch& smaller) {
      edits_.emplace_back([smaller](Program& program) { program.launch = smaller; });
    };
    const size_t size = launch.group_size();
    for (const size_t smaller : std::set<size_t>{2, 4, 16, size}) {
      if (smaller <= size) offer({.local = {smaller, 1, 1}});
    }
    if (launch.dimensions > 1 || launch.has_offset())
      offer({launch.dimensions, launch.local, {1, 1, 1}, launch.offset});
    for (size_t i = 0; i < launch.dimensions; ++i) {
      Launch half = launch;
      half.local[i] = (half.local[i] + 1) / 2;
      if (half.group_size() > 1 && half.local[i] != 2 && half.local[i] != 4) offer(half);
    }
  }

  void simplify_types() {
    const auto offer = [&](const std::function<Type(Type)>& simpler) {
      edits_.emplace_back([simpler](Program& program) { retype(program, simpler); });
    };
    const auto as_int = [](Type type) {
      return (type.kind == Type::kUnsigned ? clc::kUint : clc::kInt).vector(type.lanes);
    };
    offer([=](Type type) { return as_int(type.lane()); });
    offer([](Type type) { return type.lane(); });
    offer([](Type type) { return type.vector(std::min<size_t>(type.lanes, 2)); });
    offer([=](Type type) { return type.is_float() ? clc::kFloat.vector(type.lanes) : as_int(type); });
  }

  void drop_from(const Site& list) {
    const std::vector<Node>& statements = list.node->kids;
    const auto drop = [&](size_t first, size_t end) {
      size_t gain = 0;
      for (size_t i = first; i < end; ++i) gain += weight_of(statements[i]);
      // A run keeps its declarations, which what follows may need.
      rank(gain, [=](Program& program) {
        for (Node& statement : std::span(list.in(program).kids).subspan(first, end - first)) {
          if (end - first == 1 || !statement.is(kDeclare)) statement = block_of({});
        }
      });
    };
    const size_t count = statements.size();
    for (size_t run = count / 2; run >= 3; run /= 2) {
      for (size_t first = 0; first + run < count; first += run) drop(first, first + run);
    }
    for (size_t i = 0; i < count; ++i) {
      drop(i, i + 1);
      if (statements[i].is(kDeclare)) declare_later(list, i);
    }
  }

  // The first store to a variable becomes its declaration.
  void declare_later(const Site& list, size_t place) {
    const std::vector<Node>& statements = list.node->kids;
    const int id = statements[place].id;
    const auto store = std::ranges::find_if(statements, [&](const Node& node) {
      return node.is(kAssign) && node.kids[0].is(kName) && node.kids[0].id == id;
    });
    if (store == statements.end() || program_.variables[id].role != Variable::kObject) return;
    rank(weight_of(statements[place]), [=, later = store - statements.begin()](Program& program) {
      std::vector<Node>& kids = list.in(program).kids;
      kids[later] = {.form = &kDeclare, .id = id, .kids = {kids[later].kids[1]}};
      kids[place] = block_of({});
    });
  }

  void hoist(const Site& site) {
    const Node& node = *site.node;
    if (node.is(kIf)) {
      for (const Node& block : std::span(node.kids).subspan(1)) {
        if (!block.kids.empty()) replace(site, block);
      }
      if (node.kids[1].kids.empty())
        replace(site, {.form = &kIf, .kids = {applied("!", {node.kids[0]}), node.kids[2], node.kids[1]}});
    } else if (node.is(kSwitch)) {
      for (size_t i = 1; i < node.kids.size(); ++i) {
        if (!node.kids[i].kids.empty()) replace(site, block_of(node.kids[i].kids));
        Node fewer = node;
        fewer.kids.erase(fewer.kids.begin() + std::ptrdiff_t(i));
        if (node.kids.size() > 2) replace(site, fewer);
      }
    } else if (node.form->is_loop) {
      replace(site, node.is(kGotoLoop) ? block_of({node.kids[2], node.kids[3]}) : node.kids.back());
    } else if (node.is(kRun)) {
      inline_call(site);
    } else if (node.is(kDeclare)) {
      inline_variable(site);
    } else if (node.is(kWorkGroup) || node.is(kSubGroup)) {
      replace(site, {.form = &kBarrier, .id = kLocalFence});
    }
  }

  size_t count_sites(const std::function<bool(const Site&)>& holds) const {
    return std::ranges::count_if(sites_, holds);
  }

  void inline_call(const Site& site) {
    const Node& call = *site.node;
    if (count_sites([&](const Site& other) { return other.node->is(kRun) && other.node->id == call.id; }) > 1)
      return;
    const Function& helper = program_.functions[call.id];
    Node body = block_of({});
    for (size_t i = 0; i < call.kids.size(); ++i)
      body.kids.push_back({.form = &kDeclare, .id = helper.parameters[i], .kids = {call.kids[i]}});
    body.kids.push_back(helper.body);
    rank(weight_of(call), [site, body](Program& program) {
      site.in(program) = body;
      // The declarations of pointers weigh more than the call did, so they go at once.
      for (const Node& declaration : body.kids) {
        if (declaration.is(kDeclare) && declaration.kids[0].is(kAddress)) substitute(program, declaration);
      }
    });
  }

  // Puts what a variable starts as in the place of its name.
  static void substitute(Program& program, const Node& declaration) {
    const Node& source = declaration.kids[0];
    drop_statements(program,
                    [&](const Node& node) { return node.is(kDeclare) && node.id == declaration.id; });
    for (Function& function : program.functions) {
      walk(function.body, [&](Node& node) {
        if (node.is(kName) && node.id == declaration.id) node = source.is(kAddress) ? source.kids[0] : source;
      });
    }
  }

  void inline_variable(const Site& site) {
    const Node& declaration = *site.node;
    const Node& source = declaration.kids[0];
    const bool is_value = source.type.is_plain() && !source.form->is_pointer;
    const auto is_place = [&](const Site& other) {
      return other.node->is(kName) && other.node->id == declaration.id && other.use != Use::kValue;
    };
    if (source.is(kAddress) || (is_value && !source.is(kLiteral) && count_sites(is_place) == 0))
      rank(1, [declaration](Program& program) { substitute(program, declaration); });
  }

  void simplify(const Site& site) {
    const Node& node = *site.node;
    const Type type = node.type.plain;
    if (node.is(kLiteral)) {
      if (weight_of(node) > weight_of(number(2, type))) replace(site, number(2, type));
      return;
    }
    // An item's own element is no easier to read as a number.
    if (node.is(kPosition) && !site.is_root) return;
    if (site.is_root || !node.kids.empty() || node.is(kName)) replace(site, constant_for(node));
    for (const Node* operand : operands_of(node)) replace(site, fitted(*operand, type));
  }

  void trim(const Site& site) {
    const Node& node = *site.node;
    if (node.is(kChooseAddress)) replace(site, node.kids[1]);
    if (node.is(kBraces) && node.kids.size() > 1)
      replace(site, {.form = &kBraces, .type = node.type, .kids = {node.kids[0]}});
    if (node.is(kBarrier)) replace(site, {.form = &kBarrier, .id = kLocalFence});
    if (node.is(kFor)) replace(site, {.form = &kFor, .id = node.id, .kids = node.kids});
  }

  void shorten_data() {
    for (const int id : program_.arguments()) {
      if (program_.variables[id].data.empty() || program_.variables[id].is_output()) continue;
      edits_.emplace_back([id](Program& program) {
        std::vector<Value>& data = program.variables[id].data;
        data.resize(std::min<size_t>(data.size(), 3));
        for (size_t i = 0; i < data.size(); ++i) data[i] = number(i + 1, data[i].type).value;
      });
    }
  }

  // A wrong value shows as well without the variables that carry it, whose features would pass for its cause.
  void store_straight_to_output() {
    const auto is_result = [](const Program& program, const Node& node) {
      return node.is(kAssign) && program.variables[root_of(node)].is_output();
    };
    const auto result = std::ranges::find_if(
        sites_, [&](const Site& site) { return site.function == 0 && is_result(program_, *site.node); });
    if (result == sites_.end() || !result->node->kids[0].type.is_plain()) return;
    const Node& output = result->node->kids[0];
    for (const Site& site : sites_) {
      const Node& node = *site.node;
      const bool gives_value = node.is(kAssign) || node.is(kWorkGroup) || node.is(kSubGroup);
      if (site.function != 0 || !gives_value || is_result(program_, node) || !node.kids[0].type.is_plain())
        continue;
      if (!node.is(kAssign) && node.kids[0].type != output.type) continue;
      Node direct = node;
      direct.kids[0] = output;
      if (node.is(kAssign)) direct.kids[1] = fitted(node.kids[1], output.type.plain);
      edits_.emplace_back([site, direct, old = *result](Program& program) {
        old.in(program) = block_of({});
        site.in(program) = direct;
        sweep(program);
      });
    }
  }

  const Program& program_;
  std::vector<Site> sites_;
  std::multimap<size_t, Edit, std::greater<>> ranked_;
  std::vector<Edit> edits_;
};

}  // namespace

std::vector<Edit> edits_of(const Program& program) { return EditList(program).make(); }

}  // namespace ocltst::fuzz::kernel
