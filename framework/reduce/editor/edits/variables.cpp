#include "../effects.hpp"
#include "../outline.hpp"
#include "edits.hpp"

namespace ocltst::reduce {
namespace {

constexpr double risk_of_moving = 0.05;

std::vector<Splice> in_place_of_uses(const Node& variable, const Tokens& value) {
  std::vector<Splice> splices;
  splices.reserve(variable.uses.size());
  for (const Node* use : variable.uses) splices.push_back({use->range, joined({{{"("}}, value, {{")"}}})});
  return splices;
}

void inline_variable(Offers& offers, const Node& variable, const Node& value) {
  const Tree& tree = offers.tree;
  Tokens tokens = tree.copy(value.range);
  if (variable.type.is_number() && variable.type.name != value.type.name) {
    tokens = value.value >= 0 ? constant_of(variable.type, *value.value)
                              : joined({{{"("}, {variable.type.name}, {")"}, {"("}}, tokens, {{")"}}});
  }
  std::vector<Splice> splices = in_place_of_uses(variable, tokens);
  for (Splice& splice : without_variables(tree, *variable.parent, {&variable}))
    splices.push_back(std::move(splice));
  offers.add("inline", variable.name_at, risk_of_moving, splices);
}

// From `T x = 0; ... x = y;` to `T x = y;`.
void declare_at_assignment(Offers& offers, const Node& variable) {
  const Tree& tree = offers.tree;
  const Node& write = *variable.uses[0]->parent;
  if (write.name != "=" || write.children[0] != variable.uses[0] || write.parent != variable.parent->parent)
    return;
  if (variable.uses.size() > 1 && write.range.holds(variable.uses[1]->range)) return;
  const Declarators declarators = declarators_of(tree, *variable.parent);
  const std::vector<const Node*> all = variable.parent->all(CXCursor_VarDecl);
  const uint32_t begin = declarators.each[std::ranges::find(all, &variable) - all.begin()].begin;
  std::vector<Splice> splices = without_variables(tree, *variable.parent, {&variable});
  splices.push_back({variable.uses[0]->range,
                     joined({tree.copy(declarators.type), tree.copy({begin, variable.name_at + 1})})});
  offers.add("declare", variable.name_at, harmless, splices);
}

void inline_argument(Offers& offers, const Node& parameter) {
  const auto value = offers.values.find(offers.tree.draft.tokens[parameter.name_at].id);
  if (value == offers.values.end() || is_ever_changed(parameter)) return;
  Tokens tokens;
  for (const std::string& word : value->second) tokens.push_back({word});
  offers.add("argument", parameter.name_at, risk_of_moving, in_place_of_uses(parameter, tokens));
}

}  // namespace

void inline_variables(Offers& offers) {
  for (const Node& node : offers.tree.nodes) {
    if (node.uses.empty()) continue;
    if (node.is(CXCursor_ParmDecl) && node.parent == offers.tree.kernel) inline_argument(offers, node);
    if (!node.is(CXCursor_VarDecl) || !node.parent->is(CXCursor_DeclStmt)) continue;
    const Node* value = offers.tree.initialiser_of(node);
    if (value && !value->is(CXCursor_InitListExpr) && !is_ever_changed(node)) {
      inline_variable(offers, node, *value);
    } else {
      declare_at_assignment(offers, node);
    }
  }
}

}  // namespace ocltst::reduce
