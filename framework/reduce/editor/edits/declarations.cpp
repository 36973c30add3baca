#include "../outline.hpp"
#include "edits.hpp"

namespace ocltst::reduce {
namespace {

constexpr double risk_of_hint = 0.1;

void inline_typedef(Offers& offers, const Definition& definition) {
  const Node& alias = *definition.last;
  std::vector<Splice> splices = {{definition.range}};
  for (uint32_t at = definition.range.end; at < offers.tree.root().range.end; ++at) {
    if (offers.tree.word(at) == alias.name) splices.push_back({{at, at + 1}, {{alias.type.name}}});
  }
  offers.add("typedef", alias.name_at, harmless, splices);
}

void cut_member(Offers& offers, const Node& member) {
  const Tree& tree = offers.tree;
  Range range = member.range;
  if (tree.word(member.name_at - 1) == ",") {
    range.begin = member.name_at - 1;
  } else {
    if (tree.word(range.end) == ",") range.begin = member.name_at;
    ++range.end;
  }
  offers.add("member", member.name_at, risk_of_hint, {{range}});
}

void cut_hints(Offers& offers) {
  const Tree& tree = offers.tree;
  for (uint32_t at = 0; at < tree.root().range.end; ++at) {
    if (tree.word(at) == "__attribute__")
      offers.add("attribute", at, risk_of_hint, {{{at, tree.after_brackets(at + 1)}}});
    if (tree.draft.tokens[at].is_pragma() || is_one_of(tree.word(at), {"restrict", "__restrict", "volatile"}))
      offers.add("hint", at, harmless, {{{at, at + 1}}});
  }
}

}  // namespace

void cut_declarations(Offers& offers) {
  const Tree& tree = offers.tree;
  for (const Definition& definition : definitions_in(tree)) {
    const Node& last = *definition.last;
    if (last.is(CXCursor_TypedefDecl) && last.type.is_number()) inline_typedef(offers, definition);
    if (!last.is(CXCursor_FunctionDecl) || &last == tree.kernel) continue;
    if (last.uses.empty()) offers.add("function", last.name_at, harmless, {{definition.range}});
  }
  for (const Node& node : tree.nodes) {
    if (node.is(CXCursor_FieldDecl) && node.uses.empty()) cut_member(offers, node);
  }
  cut_hints(offers);
}

}  // namespace ocltst::reduce
