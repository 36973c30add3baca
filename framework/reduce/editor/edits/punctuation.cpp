#include "../outline.hpp"
#include "edits.hpp"

namespace ocltst::reduce {
namespace {

bool needs_parentheses(const Tree& tree, const Node& node) {
  const Node& inner = *node.children[0];
  const Node& outer = *node.parent;
  if (tree.word(node.range.begin) != "(" || outer.is(CXCursor_UnaryExpr) || inner.name == ",") return true;
  if (outer.is(CXCursor_CStyleCastExpr) && outer.type.kind == ValueType::Kind::vector) return true;
  const bool is_operation =
      inner.is(CXCursor_BinaryOperator, CXCursor_CompoundAssignOperator, CXCursor_ConditionalOperator);
  const std::string_view after = tree.word(node.range.end);
  if (is_operation) {
    const bool is_alone = is_one_of(after, {")", "]", ",", ";", "}"}) &&
                          (is_one_of(tree.word(node.range.begin - 1), {"(", "[", ",", "=", "return"}) ||
                           outer.is_assignment() || !outer.is_expression());
    return !is_alone;
  }
  const bool is_prefixed = inner.is(CXCursor_UnaryOperator, CXCursor_CStyleCastExpr, CXCursor_UnaryExpr,
                                    CXCursor_CompoundLiteralExpr, CXCursor_IntegerLiteral);
  return is_prefixed && is_one_of(after, {".", "->", "[", "(", "++", "--"});
}

// Whether its declarations could clash with, or hide, a name of the block around it.
bool needs_own_scope(const Tree& tree, const Node& block) {
  const Node& outer = block.parent->parent->is(CXCursor_FunctionDecl) ? *block.parent->parent : *block.parent;
  for (const Node* statement : block.all(CXCursor_DeclStmt)) {
    for (const Node* declared : statement->children) {
      for (uint32_t at = outer.range.begin; at < outer.range.end; ++at) {
        if (!block.range.holds({at, at + 1}) && tree.word(at) == declared->name) return true;
      }
    }
  }
  return false;
}

bool needs_braces(const Tree& tree, const Node& block) {
  if (!block.is_statement) return true;
  if (block.is_in_block()) return needs_own_scope(tree, block);
  if (block.children.size() != 1 || block.parent->is(CXCursor_SwitchStmt)) return true;
  const Node& only = *block.children[0];
  if (only.is_expression() || only.is(CXCursor_ReturnStmt, CXCursor_BreakStmt, CXCursor_ContinueStmt))
    return false;
  // An else could come to belong to another if.
  const auto has_else = [](const Node& node) {
    return node.is(CXCursor_IfStmt) && node.children.size() == 3;
  };
  return only.is(CXCursor_DeclStmt) || tree.word(block.range.end) == "else" || only.has(has_else);
}

}  // namespace

void drop_punctuation(Offers& offers) {
  const Tree& tree = offers.tree;
  std::set<const Node*> opened;  // Of two pairs, each may be needless only while the other is there.
  for (const Node& node : tree.nodes) {
    if (opened.contains(node.parent)) continue;
    if ((node.is(CXCursor_ParenExpr) && node.children.size() == 1 && !needs_parentheses(tree, node)) ||
        (node.is(CXCursor_CompoundStmt) && !needs_braces(tree, node))) {
      opened.insert(&node);
      offers.add("brackets", node.range.begin, 0,
                 down_to(tree, node.range, {node.range.begin + 1, node.range.end - 1}));
    }
  }
}

}  // namespace ocltst::reduce
