#include "outline.hpp"

namespace ocltst::reduce {

std::vector<Definition> definitions_in(const Tree& tree) {
  std::vector<Definition> found;
  const uint32_t size = tree.root().range.end;
  for (const Node* node : tree.root().children) {
    uint32_t begin = found.empty() ? 0 : found.back().range.end;
    if (node->range.end > begin) {
      while (begin < node->range.begin && tree.draft.tokens[begin].is_pragma()) ++begin;
      uint32_t end = node->range.end;
      const bool is_closed = (node->is(CXCursor_FunctionDecl) && node->body()) || tree.word(end - 1) == ";";
      while (!is_closed && end < size && tree.word(end - 1) != ";") end = tree.after_brackets(end);
      found.push_back({{begin, end}});
    }
    Definition& definition = found.back();
    definition.last = node;
    node->has([&](const Node& inner) {
      if (&inner == node || inner.is(CXCursor_EnumConstantDecl, CXCursor_StructDecl, CXCursor_UnionDecl))
        definition.names.insert(inner.name);
      return node->is(CXCursor_FunctionDecl);
    });
  }
  return found;
}

Declarators declarators_of(const Tree& tree, const Node& statement) {
  Declarators found;
  for (const Node* variable : statement.all(CXCursor_VarDecl)) {
    uint32_t begin = found.each.empty() ? statement.range.begin : found.each.back().end + 1;
    if (found.each.empty()) {
      while (begin < variable->name_at && !is_one_of(tree.word(begin), {"*", "("}))
        begin = tree.after_brackets(begin + (tree.word(begin) == "__attribute__"));
      found.type = {statement.range.begin, begin};
    }
    uint32_t end = begin;
    while (end + 1 < statement.range.end && tree.word(end) != ",") end = tree.after_brackets(end);
    found.each.push_back({begin, end});
  }
  return found;
}

std::vector<Splice> without_items(const std::vector<Range>& items, const std::vector<bool>& goes) {
  std::vector<Splice> splices;
  bool follows_kept = false;
  for (size_t index = 0; index < items.size(); ++index) {
    Range range = items[index];
    if (follows_kept) {
      --range.begin;
    } else if (index + 1 < items.size()) {
      ++range.end;
    }
    if (goes[index]) splices.push_back({range});
    follows_kept |= !goes[index];
  }
  return splices;
}

std::vector<Splice> without_variables(const Tree& tree, const Node& statement,
                                      const std::set<const Node*>& gone) {
  std::vector<bool> goes;
  for (const Node* variable : statement.all(CXCursor_VarDecl)) goes.push_back(gone.contains(variable));
  if (!goes.empty() && std::ranges::count(goes, false) == 0) return {without_statement(statement)};
  std::vector<Splice> splices = without_items(declarators_of(tree, statement).each, goes);
  // Two edits that each take one variable must not leave a bare type.
  if (!splices.empty()) splices.push_back({{statement.range.end - 1, statement.range.end}, {{";"}}});
  return splices;
}

Splice without_statement(const Node& statement) {
  return {statement.whole, statement.is_in_block() ? Tokens() : Tokens{{";"}}};
}

std::vector<Splice> down_to(const Tree& tree, Range outer, Range inner, Tokens before, Tokens after) {
  Range head{outer.begin, inner.begin};
  Range tail{inner.end, outer.end};
  if (head.size() == 0 && !before.empty()) before.push_back(tree.draft.tokens[head.end++]);
  if (tail.size() == 0 && !after.empty()) after.insert(after.begin(), tree.draft.tokens[--tail.begin]);
  std::vector<Splice> splices;
  if (head.size() > 0) splices.push_back({head, std::move(before)});
  if (tail.size() > 0) splices.push_back({tail, std::move(after)});
  return splices;
}

std::vector<Range> items_between(const Tree& tree, uint32_t opening) {
  std::vector<Range> items;
  const uint32_t closing = tree.after_brackets(opening) - 1;
  for (uint32_t begin = opening + 1; begin < closing; begin = items.back().end + 1) {
    uint32_t end = begin;
    while (end < closing && tree.word(end) != ",") end = tree.after_brackets(end);
    items.push_back({begin, end});
  }
  return items;
}

Tokens joined(std::initializer_list<Tokens> parts) {
  Tokens all;
  for (const Tokens& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

}  // namespace ocltst::reduce
