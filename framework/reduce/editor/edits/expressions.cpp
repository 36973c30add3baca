#include <fmt/core.h>

#include "../effects.hpp"
#include "../outline.hpp"
#include "edits.hpp"

namespace ocltst::reduce {
namespace {

constexpr double risk_of_operand = 0.12;
constexpr double risk_of_constant = 0.2;

// With another value in its place, a loop may never end.
bool counts_turns(const Tree& tree, const Node& expression) {
  const Node* loop = expression.statement();
  if (!loop || !loop->is_loop()) return false;
  const LoopHead head = tree.head_of(*loop);
  if (head.step && head.step->range.holds(expression.range)) return true;
  if (!head.condition || !head.condition->range.holds(expression.range)) return false;
  return &expression == head.condition || expression.has([&](const Node& use) {
    return use.named && std::ranges::any_of(use.named->uses, [&](const Node* other) {
             return loop->range.holds(other->range) && is_place(*other);
           });
  });
}

// Those that are worth a look: not a function's name, and the items of a list rather than the list.
std::vector<const Node*> operands_of(const Node& node) {
  std::vector<const Node*> operands;
  for (const Node* child : node.children) {
    if (child->is(CXCursor_InitListExpr)) {
      operands.insert(operands.end(), child->children.begin(), child->children.end());
    } else if (child->is_expression() && (!node.is(CXCursor_CallExpr) || child != node.children[0])) {
      operands.push_back(child);
    }
  }
  return operands;
}

// A chain such as (a ^ f(b, c)).x can go in one edit, whatever types lie between its ends.
void offer_operands(Offers& offers, const Node& node, const Node& holder, int levels) {
  using Kind = ValueType::Kind;
  for (const Node* written : operands_of(holder)) {
    const Node& operand = written->without_parentheses();
    const bool fits =
        operand.type.name == node.type.name || (operand.type.kind == Kind::scalar && node.type.is_number());
    if (fits && !operand.value) {
      Tokens before = {{"("}};
      Tokens after = {{")"}};
      if (operand.type.kind != node.type.kind) {
        before = {{"("}, {"("}, {node.type.name}, {")"}, {"("}};
        after.push_back({")"});
      }
      offers.add(fmt::format("operand {}", offers.tree.draft.tokens[operand.range.begin].id),
                 node.range.end - 1, risk_of_operand,
                 down_to(offers.tree, node.range, operand.range, before, after));
    } else if (levels > 1) {
      offer_operands(offers, node, operand, levels - 1);
    }
  }
}

void offer_constants(Offers& offers, const Node& node) {
  const Node& lane = node.is(CXCursor_CStyleCastExpr) && node.children.size() == 1 ? *node.children[0] : node;
  if (!node.type.is_number() || node.is_statement || lane.value || lane.is(CXCursor_FloatingLiteral)) return;
  // A zero suits an index, and wipes out a product.
  const int64_t likelier =
      node.type.name.starts_with("float") || node.type.name.starts_with("double") ? 1 : 0;
  const std::string place = std::to_string(offers.tree.draft.tokens[node.range.begin].id);
  for (const int64_t value : {0, 1}) {
    offers.add(fmt::format("constant {} {}", value, place), node.range.end - 1,
               risk_of_constant * (value == likelier ? 1 : 1.5),
               {{node.range, constant_of(node.type, value)}});
  }
}

}  // namespace

void cut_expressions(Offers& offers) {
  constexpr int most_levels = 5;
  for (const Node& node : offers.tree.nodes) {
    if (!node.is_expression() || node.is(CXCursor_ParenExpr, CXCursor_InitListExpr)) continue;
    if (is_place(node) || counts_turns(offers.tree, node) || offers.tree.is_flags(node)) continue;
    if (node.is(CXCursor_CompoundAssignOperator) && node.is_statement) {
      const uint32_t sign = node.children[0]->range.end;
      offers.add("assign", sign, risk_of_constant, {{{sign, sign + 1}, {{"="}}}});
    }
    if (node.writes()) continue;
    if (!node.is_statement) offer_operands(offers, node, node, most_levels);
    offer_constants(offers, node);
  }
}

}  // namespace ocltst::reduce
