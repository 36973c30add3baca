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

Tokens value_as_declared(const Tree& tree, const Node& variable, const Node& value) {
  if (!variable.type.is_number() || variable.type.name == value.type.name) return tree.copy(value.range);
  if (value.value >= 0) return constant_of(variable.type, *value.value);
  return joined({{{"("}, {variable.type.name}, {")"}, {"("}}, tree.copy(value.range), {{")"}}});
}

void inline_variable(Offers& offers, const Node& variable, const Node& value) {
  const Tree& tree = offers.tree;
  std::vector<Splice> splices = in_place_of_uses(variable, value_as_declared(tree, variable, value));
  for (Splice& splice : without_variables(tree, *variable.parent, {&variable}))
    splices.push_back(std::move(splice));
  offers.add("inline", variable.name_at, risk_of_moving, splices);
}

// From `T x = a; ... x = f(x);` to `T x = f(a);`.
void declare_at_assignment(Offers& offers, const Node& variable) {
  const Tree& tree = offers.tree;
  const Node& write = *variable.uses[0]->parent;
  if (write.name != "=" || write.children[0] != variable.uses[0] || write.parent != variable.parent->parent)
    return;
  const Declarators declarators = declarators_of(tree, *variable.parent);
  const std::vector<const Node*> all = variable.parent->all(CXCursor_VarDecl);
  const uint32_t begin = declarators.each[std::ranges::find(all, &variable) - all.begin()].begin;
  std::vector<Splice> splices = without_variables(tree, *variable.parent, {&variable});
  splices.push_back({variable.uses[0]->range,
                     joined({tree.copy(declarators.type), tree.copy({begin, variable.name_at + 1})})});
  const Node* first = tree.initialiser_of(variable);
  for (const Node* use : std::span(variable.uses).subspan(1)) {
    if (!write.range.holds(use->range)) break;
    if (!first || !variable.type.is_number()) return;
    splices.push_back({use->range, joined({{{"("}}, value_as_declared(tree, variable, *first), {{")"}}})});
  }
  offers.add("declare", variable.name_at, harmless, splices);
}

// From `a[i] = x; ... f(a[i])` to `f(x)`.
void forward_store(Offers& offers, const Node& write) {
  const Tree& tree = offers.tree;
  const Node* variable = variable_written_by(write);
  if (!variable || write.name != "=" || !write.is_statement || write.children.size() != 2) return;
  const Node& place = *write.children[0];
  const auto is_same_place = [&](const Node& other) {
    return std::ranges::equal(tree.copy(other.range), tree.copy(place.range), {}, &Token::text, &Token::text);
  };
  for (const Node* use : variable->uses) {
    if (use->range.begin < write.range.end) continue;
    while (use->range.size() < place.range.size() && use->parent->is_expression()) use = use->parent;
    if (!is_same_place(*use)) continue;
    if (!is_place(*use)) {
      offers.add(
          "forward", write.range.begin, risk_of_moving,
          {without_statement(write),
           {use->range, joined({{{"("}}, value_as_declared(tree, place, *write.children[1]), {{")"}}})}});
    }
    return;
  }
}

void inline_argument(Offers& offers, const Node& parameter) {
  const auto value = offers.values.find(offers.tree.draft.tokens[parameter.name_at].id);
  if (value == offers.values.end() || is_ever_changed(parameter)) return;
  Tokens tokens;
  for (const std::string& word : value->second) tokens.push_back({word});
  offers.add("argument", parameter.name_at, risk_of_moving, in_place_of_uses(parameter, tokens));
}

}  // namespace

// Oclgrind loses track of a lane that was never set, so none may be left for an edit to bring to light.
void initialise_vectors(Offers& offers) {
  const Tree& tree = offers.tree;
  for (const Node& node : tree.nodes) {
    if (!node.is(CXCursor_VarDecl) || !node.function() || tree.initialiser_of(node)) continue;
    const bool is_array =
        node.type.kind == ValueType::Kind::array && node.type.name.find("vector") != std::string::npos;
    const bool is_local =
        std::ranges::any_of(tree.copy({node.parent->range.begin, node.name_at}),
                            [](const Token& token) { return is_one_of(token.text, {"local", "__local"}); });
    if (is_local || (!is_array && node.type.kind != ValueType::Kind::vector)) continue;
    const Range last{node.range.end - 1, node.range.end};
    offers.add("initialise", node.name_at, harmless,
               {{last, joined({tree.copy(last),
                               is_array ? Tokens{{"="}, {"{"}, {"0"}, {"}"}} : Tokens{{"="}, {"0"}}})}});
  }
}

void inline_variables(Offers& offers) {
  for (const Node& node : offers.tree.nodes) {
    forward_store(offers, node);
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
