#include <fmt/core.h>

#include "../effects.hpp"
#include "../outline.hpp"
#include "edits.hpp"

namespace ocltst::reduce {
namespace {

// A function's tokens as they must read inside its caller.
class Transplant {
 public:
  Transplant(const Tree& tree, const Node& function, const Node& caller) : tree_(tree) {
    std::set<std::string> taken;
    for (const Token& token : tree.copy(caller.range)) taken.insert(token.text);
    const std::set<std::string> in_caller = taken;
    for (const Token& token : tree.copy(function.range)) taken.insert(token.text);
    function.has([&](const Node& node) {
      if (!node.is(CXCursor_VarDecl, CXCursor_ParmDecl) || !in_caller.contains(node.name)) return false;
      std::string name = node.name;
      for (int number = 2; !taken.insert(name).second; ++number)
        name = fmt::format("{}_{}", node.name, number);
      rename(node, name);
      return false;
    });
  }

  void rename(const Node& variable, const std::string& name) {
    names_[variable.name_at] = name;
    for (const Node* use : variable.uses) names_[use->range.begin] = name;
  }

  Tokens copy(Range range) const {
    Tokens tokens = tree_.copy(range);
    for (auto name = names_.lower_bound(range.begin); name != names_.lower_bound(range.end); ++name)
      tokens[name->first - range.begin].text = name->second;
    return tokens;
  }

 private:
  const Tree& tree_;
  std::map<uint32_t, std::string> names_;
};

// Its parameters become variables, and its statements go before the one that calls it.
void inline_function(Offers& offers, const Definition& definition, const Node& call) {
  const Tree& tree = offers.tree;
  const Node& function = *definition.last;
  const Node& body = *function.body();
  const Node* last = body.children.empty() ? nullptr : body.children.back();
  const Node* result =
      last && last->is(CXCursor_ReturnStmt) && !last->children.empty() ? last->children[0] : nullptr;
  if (body.has([&](const Node& node) { return node.is(CXCursor_ReturnStmt) && &node != last; })) return;
  const std::vector<const Node*> parameters = function.all(CXCursor_ParmDecl);
  const Node* statement = call.statement();
  if (!statement || parameters.size() + 1 != call.children.size()) return;

  Transplant transplant(tree, function, *call.function());
  Tokens moved;
  for (size_t index = 0; index < parameters.size(); ++index) {
    const Node& parameter = *parameters[index];
    const Node& argument = *call.children[index + 1];
    if (argument.range.size() == 1 && !parameter.type.is_number() && !is_ever_changed(parameter)) {
      transplant.rename(parameter, std::string(tree.word(argument.range.begin)));
    } else {
      moved = joined({moved, transplant.copy(parameter.range), {{"="}}, tree.copy(argument.range), {{";"}}});
    }
  }
  const bool needs_block = !statement->is_in_block();
  const Tokens tokens = joined({
      needs_block ? Tokens{{"{"}} : Tokens(),
      moved,
      transplant.copy({body.range.begin + 1, result ? last->range.begin : body.range.end - 1}),
      tree.copy({statement->whole.begin, call.range.begin}),
      result ? joined({{{"("}}, transplant.copy(result->range), {{")"}}}) : Tokens(),
      tree.copy({call.range.end, statement->whole.end}),
      needs_block ? Tokens{{"}"}} : Tokens(),
  });
  offers.add("inline", function.name_at, harmless, {{definition.range}, {statement->whole, tokens}});
}

}  // namespace

void inline_functions(Offers& offers) {
  for (const Definition& definition : definitions_in(offers.tree)) {
    const Node& function = *definition.last;
    if (!function.is(CXCursor_FunctionDecl) || function.uses.size() != 1 || &function == offers.tree.kernel)
      continue;
    const Node& call = *function.uses[0]->parent;
    if (call.is(CXCursor_CallExpr) && call.function() != &function) inline_function(offers, definition, call);
  }
}

}  // namespace ocltst::reduce
