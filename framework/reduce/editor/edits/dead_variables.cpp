#include "../effects.hpp"
#include "../outline.hpp"
#include "edits.hpp"

namespace ocltst::reduce {
namespace {

// The variable for whose sake alone the statement runs, if there is one.
const Node* only_target_of(const Node& statement) {
  const Node* variable = statement.is_statement ? variable_written_by(statement) : nullptr;
  const auto acts = [](const Node* part) { return has_effect(*part); };
  return variable && std::ranges::none_of(statement.children, acts) ? variable : nullptr;
}

// The variable that the use of another only flows into, if there is one.
const Node* receiver_of(const Node& use) {
  const Node* outer = &use;
  while (outer->parent && !outer->is_statement && !outer->is(CXCursor_VarDecl)) outer = outer->parent;
  if (!outer->is(CXCursor_VarDecl)) return only_target_of(*outer);
  return outer->function() && !has_effect(*outer) ? outer : nullptr;
}

// Those of functions whose values reach nothing but each other.
std::set<const Node*> dead_variables_in(const Tree& tree) {
  std::set<const Node*> dead;
  std::multimap<const Node*, const Node*> sources;
  std::vector<const Node*> live;
  for (const Node& node : tree.nodes) {
    if (!node.is(CXCursor_VarDecl, CXCursor_ParmDecl) || !node.function()) continue;
    dead.insert(&node);
    if (has_effect(node)) live.push_back(&node);
    for (const Node* use : node.uses) sources.emplace(receiver_of(*use), &node);
  }
  for (live.push_back(nullptr); !live.empty();) {
    const Node* variable = live.back();
    live.pop_back();
    dead.erase(variable);
    while (auto found = sources.extract(variable)) live.push_back(found.mapped());
  }
  return dead;
}

void append_splices(std::vector<Splice>& all, const std::vector<Splice>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

// False if an argument does more than give a value.
bool drop_arguments(const Tree& tree, const Node& function, const std::vector<bool>& goes,
                    std::vector<Splice>& splices) {
  for (const Node* use : function.uses) {
    const Node& call = *use->parent;
    if (!call.is(CXCursor_CallExpr) || call.children.size() != goes.size() + 1) return false;
    for (size_t index = 0; index < goes.size(); ++index) {
      if (goes[index] && has_effect(*call.children[index + 1])) return false;
    }
    const std::vector<Range> arguments = items_between(tree, use->range.end);
    if (arguments.size() != goes.size()) return false;
    append_splices(splices, without_items(arguments, goes));
  }
  return true;
}

}  // namespace

void drop_dead_variables(Offers& offers) {
  const std::set<const Node*> dead = dead_variables_in(offers.tree);
  std::vector<Splice> splices;
  for (const Node& node : offers.tree.nodes) {
    if (node.is(CXCursor_DeclStmt)) append_splices(splices, without_variables(offers.tree, node, dead));
    if (dead.contains(only_target_of(node))) splices.push_back(without_statement(node));
  }
  if (!splices.empty()) offers.add("unused", splices[0].range.begin, harmless, splices);
}

void drop_unused_parameters(Offers& offers) {
  const Tree& tree = offers.tree;
  const std::vector<const Node*> functions = tree.root().all(CXCursor_FunctionDecl);
  for (const Node* function : functions) {
    std::vector<bool> goes;
    for (const Node* parameter : function->all(CXCursor_ParmDecl)) goes.push_back(parameter->uses.empty());
    std::vector<Splice> splices;
    if (!function->body() || !drop_arguments(tree, *function, goes, splices)) continue;
    for (const Node* declared : functions) {
      if (declared != function && (declared->name != function->name || declared->body())) continue;
      const std::vector<Range> parameters = items_between(tree, declared->name_at + 1);
      if (parameters.size() == goes.size()) append_splices(splices, without_items(parameters, goes));
    }
    offers.add("parameters", function->name_at, harmless, splices);
  }
}

}  // namespace ocltst::reduce
