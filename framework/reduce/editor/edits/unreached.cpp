#include "../outline.hpp"
#include "edits.hpp"

namespace ocltst::reduce {

// By name alone, which also holds for a source with errors in the parts that go.
void drop_unreached(Offers& offers) {
  const Tree& tree = offers.tree;
  const std::vector<Definition> definitions = definitions_in(tree);
  std::multimap<std::string_view, const Definition*> unreached;
  std::vector<const Definition*> waiting;
  for (const Definition& definition : definitions) {
    for (const std::string& name : definition.names) unreached.emplace(name, &definition);
    const Node& last = *definition.last;
    if (tree.kernel ? &last == tree.kernel : last.is(CXCursor_FunctionDecl) && tree.is_kernel(last))
      waiting.push_back(&definition);
  }
  if (waiting.empty()) return;
  std::set<const Definition*> reached;
  while (!waiting.empty()) {
    const Definition* definition = waiting.back();
    waiting.pop_back();
    if (!reached.insert(definition).second) continue;
    for (uint32_t at = definition->range.begin; at < definition->range.end; ++at) {
      while (auto found = unreached.extract(tree.word(at))) waiting.push_back(found.mapped());
    }
  }
  for (const Definition& definition : definitions) {
    if (!reached.contains(&definition))
      offers.add("unreached", definition.range.begin, harmless, {{definition.range}});
  }
}

}  // namespace ocltst::reduce
