#include "../outline.hpp"
#include "edits.hpp"

namespace ocltst::reduce {
namespace {

// Such as the x of x + 0 or 1 * x.
const Node* operand_that_decides(const Node& node) {
  if (node.is(CXCursor_ConditionalOperator) && node.children.size() == 3 && node.children[0]->value)
    return node.children[*node.children[0]->value != 0 ? 1 : 2];
  if (node.is(CXCursor_CStyleCastExpr) && node.children.size() == 1 && node.type.is_number())
    return node.children[0];
  if (!node.is(CXCursor_BinaryOperator) || node.children.size() != 2) return nullptr;
  const int64_t neutral = is_one_of(node.name, {"*", "/"}) ? 1 : 0;
  const bool commutes = is_one_of(node.name, {"+", "*", "|", "^"});
  if (commutes && node.children[0]->value == neutral) return node.children[1];
  const bool has_neutral = commutes || is_one_of(node.name, {"-", "/", "<<", ">>"});
  return has_neutral && node.children[1]->value == neutral ? node.children[0] : nullptr;
}

bool is_long_negative(const Node& node) {
  return node.value.value_or(0) < 0 && node.value > INT32_MIN && node.range.size() > 2 &&
         !node.is(CXCursor_ParenExpr) && is_one_of(node.type.name, {"int", "long", "float", "double"});
}

}  // namespace

Tokens constant_of(const ValueType& type, int64_t value) {
  static const std::map<std::string, std::string> suffixes = {
      {"int", ""}, {"uint", "u"}, {"long", "L"}, {"ulong", "UL"}, {"float", ".0f"}, {"double", ".0"}};
  const auto suffix = suffixes.find(type.name);
  if (suffix != suffixes.end()) return {{std::to_string(value) + suffix->second}};
  return {{"("}, {"("}, {type.name}, {")"}, {std::to_string(value)}, {")"}};
}

void fold_constants(Offers& offers) {
  for (const Node& node : offers.tree.nodes) {
    if (!node.is_expression()) continue;
    const bool is_index =
        node.parent->is(CXCursor_ArraySubscriptExpr) && node.value >= 0 && node.value <= INT32_MAX;
    if (is_index && (node.range.size() > 1 || node.type.name != "int")) {
      offers.add("fold", node.range.begin, harmless, {{node.range, {{std::to_string(*node.value)}}}});
    } else if (node.value >= 0 && node.range.size() > 1 && constant_of(node.type, 0).size() == 1) {
      offers.add("fold", node.range.begin, harmless, {{node.range, constant_of(node.type, *node.value)}});
    } else if (is_long_negative(node)) {
      offers.add("fold", node.range.begin, harmless,
                 {{node.range, joined({{{"("}, {"-"}}, constant_of(node.type, -*node.value), {{")"}}})}});
    } else if (const Node* kept = operand_that_decides(node); kept && kept->type.name == node.type.name) {
      offers.add("fold", node.range.end - 1, harmless,
                 down_to(offers.tree, node.range, kept->range, {{"("}}, {{")"}}));
    }
  }
}

}  // namespace ocltst::reduce
