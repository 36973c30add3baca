#include "../effects.hpp"
#include "../outline.hpp"
#include "edits.hpp"

namespace ocltst::reduce {
namespace {

bool has_label(const Node& statement) {
  return statement.has(
      [](const Node& node) { return node.is(CXCursor_LabelStmt, CXCursor_CaseStmt, CXCursor_DefaultStmt); });
}

void drop_after_jump(Offers& offers, const Node& block) {
  bool is_reached = true;
  for (const Node* statement : block.children) {
    is_reached = is_reached || has_label(*statement);
    if (!is_reached && !statement->is(CXCursor_DeclStmt))
      offers.add("dead", statement->range.begin, harmless, {{statement->whole}});
    if (statement->is(CXCursor_ReturnStmt, CXCursor_BreakStmt, CXCursor_ContinueStmt)) is_reached = false;
  }
  const Node* last = block.children.empty() ? nullptr : block.children.back();
  if (last && last->is(CXCursor_ReturnStmt) && last->children.empty() &&
      block.parent->is(CXCursor_FunctionDecl))
    offers.add("dead", last->range.begin, harmless, {{last->whole}});
}

void drop_dead_branch(Offers& offers, const Node& choice) {
  const auto& parts = choice.children;
  if (parts.size() < 2) return;
  if (parts[0]->value && !has_label(choice)) {
    const size_t taken = *parts[0]->value != 0 ? 1 : 2;
    offers.add("decided", choice.range.begin, harmless,
               taken < parts.size()
                   ? down_to(offers.tree, choice.whole, parts[taken]->whole, {{"{"}}, {{"}"}})
                   : std::vector{without_statement(choice)});
  } else if (parts.size() == 3 && !has_effect(*parts[2]) && offers.tree.word(choice.whole.end) != "else") {
    offers.add("dead", parts[1]->whole.end, harmless, {{{parts[1]->whole.end, choice.whole.end}}});
  }
}

}  // namespace

void drop_dead_statements(Offers& offers) {
  for (const Node& node : offers.tree.nodes) {
    if (node.is(CXCursor_CompoundStmt)) drop_after_jump(offers, node);
    if (!node.is_statement || node.is(CXCursor_DeclStmt)) continue;
    if (!has_effect(node) && (node.is_in_block() || !node.is(CXCursor_NullStmt))) {
      offers.add("dead", node.range.begin, harmless, {without_statement(node)});
    } else if (node.is(CXCursor_IfStmt)) {
      drop_dead_branch(offers, node);
    }
  }
}

}  // namespace ocltst::reduce
