#include "../effects.hpp"
#include "../outline.hpp"
#include "edits.hpp"

namespace ocltst::reduce {
namespace {

constexpr double risk_of_cut = 0.02;
constexpr double risk_of_unwrapping = 0.15;

// Without it a loop may never end, which takes a whole time limit to find out.
bool advances_loop(const Tree& tree, const Node& statement) {
  for (const Node* loop = statement.parent; loop; loop = loop->parent) {
    if (!loop->is_loop()) continue;
    const LoopHead head = tree.head_of(*loop);
    if (head.step || !head.condition) continue;
    if (statement.has([&](const Node& node) {
          const Node* variable = variable_written_by(node);
          return variable && head.condition->has([&](const Node& use) { return use.named == variable; });
        }))
      return true;
  }
  return false;
}

// Its body runs once.
void unwrap_loop(Offers& offers, const Node& loop) {
  const Tree& tree = offers.tree;
  const Node* start = tree.head_of(loop).start;
  Tokens before = {{"{"}};
  if (start) before = joined({before, tree.copy(start->range), {{";"}}});
  const Node& outer = loop.parent->is(CXCursor_UnexposedStmt) ? *loop.parent : loop;
  std::vector<Splice> splices = down_to(tree, outer.whole, loop.body()->whole, before, {{"}"}});
  offers.add("once", loop.range.begin, risk_of_unwrapping, splices);
}

void unwrap_switch(Offers& offers, const Node& choice) {
  const auto& statements = choice.body()->children;
  for (auto label = statements.begin(); label != statements.end(); ++label) {
    const Node* first = *label;
    while (first->is(CXCursor_CaseStmt, CXCursor_DefaultStmt) && !first->children.empty())
      first = first->children.back();
    if (first == *label) continue;
    const auto end = std::find_if(label + 1, statements.end(), [](const Node* one) {
      return one->is(CXCursor_CaseStmt, CXCursor_DefaultStmt, CXCursor_BreakStmt);
    });
    offers.add(
        "case", (*label)->range.begin, risk_of_unwrapping,
        down_to(offers.tree, choice.whole, {first->whole.begin, end[-1]->whole.end}, {{"{"}}, {{"}"}}));
  }
}

void unwrap_if(Offers& offers, const Node& choice) {
  for (size_t index = 1; index < choice.children.size(); ++index) {
    offers.add(index == 1 ? "then" : "else", choice.range.begin, risk_of_unwrapping,
               down_to(offers.tree, choice.whole, choice.children[index]->whole, {{"{"}}, {{"}"}}));
  }
}

}  // namespace

void cut_statements(Offers& offers) {
  for (const Node& node : offers.tree.nodes) {
    if (!node.is_statement || node.is(CXCursor_DeclStmt, CXCursor_NullStmt)) continue;
    if (!advances_loop(offers.tree, node) && (!node.is(CXCursor_ReturnStmt) || node.children.empty()))
      offers.add("cut", node.range.begin, risk_of_cut, {without_statement(node)});
    if (node.children.empty()) continue;
    if (node.is_loop()) unwrap_loop(offers, node);
    if (node.is(CXCursor_SwitchStmt)) unwrap_switch(offers, node);
    if (node.is(CXCursor_IfStmt)) unwrap_if(offers, node);
  }
}

}  // namespace ocltst::reduce
