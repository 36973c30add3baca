#include "tree.hpp"

namespace ocltst::reduce {

const Node* Node::body() const {
  if (children.empty()) return nullptr;
  if (is(CXCursor_DoStmt)) return children.front();
  return !is(CXCursor_FunctionDecl) || children.back()->is(CXCursor_CompoundStmt) ? children.back() : nullptr;
}

const Node* Node::function() const {
  const Node* outer = this;
  while (outer && !outer->is(CXCursor_FunctionDecl)) outer = outer->parent;
  return outer;
}

const Node* Node::statement() const {
  const Node* outer = this;
  while (outer && !outer->is_statement) outer = outer->parent;
  return outer;
}

std::vector<const Node*> Node::all(CXCursorKind wanted) const {
  std::vector<const Node*> found;
  std::ranges::copy_if(children, std::back_inserter(found), [&](const Node* one) { return one->is(wanted); });
  return found;
}

const Node& Node::without_parentheses() const {
  return is(CXCursor_ParenExpr) && children.size() == 1 ? children[0]->without_parentheses() : *this;
}

bool Node::has(const std::function<bool(const Node&)>& matches) const {
  return matches(*this) || std::ranges::any_of(children, [&](const Node* one) { return one->has(matches); });
}

int nesting_of(std::string_view word) {
  if (word.size() != 1) return 0;
  return std::string_view("([{").find(word[0]) != std::string_view::npos
             ? 1
             : -static_cast<int>(std::string_view(")]}").find(word[0]) != std::string_view::npos);
}

uint32_t Tree::after_brackets(uint32_t opening) const {
  uint32_t at = opening;
  for (int depth = 0; at < draft.tokens.size() && (at == opening || depth > 0); ++at)
    depth += nesting_of(word(at));
  return at;
}

bool Tree::is_kernel(const Node& function) const {
  for (uint32_t at = function.range.begin; at < function.name_at; ++at) {
    if (is_one_of(word(at), {"kernel", "__kernel", "kernel_exec", "__kernel_exec"})) return true;
  }
  return false;
}

LoopHead Tree::head_of(const Node& loop) const {
  if (!loop.is(CXCursor_ForStmt))
    return {.condition = loop.is(CXCursor_DoStmt) ? loop.children.back() : loop.children.front()};
  LoopHead head;
  for (const Node* part : loop.children) {
    if (part == loop.body()) break;
    (word(part->range.begin - 1) == "(" ? head.start
     : word(part->range.end) == ";"     ? head.condition
                                        : head.step) = part;
  }
  return head;
}

const Node* Tree::initialiser_of(const Node& variable) const {
  const Node* last = variable.children.empty() ? nullptr : variable.children.back();
  return last && word(last->range.begin - 1) == "=" ? last : nullptr;
}

}  // namespace ocltst::reduce
