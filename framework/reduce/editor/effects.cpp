#include "effects.hpp"

namespace ocltst::reduce {
namespace {

// Null unless the expression is a part of the first of its children.
const Node* whole_of(const Node& part) {
  if (part.children.empty()) return nullptr;
  const Node* first = part.children[0];
  const bool is_lane = part.is(CXCursor_UnexposedExpr) && first->range.begin == part.range.begin;
  if (part.is(CXCursor_ParenExpr)) return first;
  if (!is_lane && !part.is(CXCursor_MemberRefExpr, CXCursor_ArraySubscriptExpr)) return nullptr;
  // A parameter that is written as an array is a pointer.
  const Node* named = first->without_parentheses().named;
  const bool is_pointer =
      first->type.kind == ValueType::Kind::pointer ||
      (first->type.kind == ValueType::Kind::array && named && named->is(CXCursor_ParmDecl));
  return is_pointer ? nullptr : first;
}

bool built_in_has_effect(const Node& call) {
  const auto starts = [&](std::string_view start) { return call.name.starts_with(start); };
  if (starts("vload") || starts("read_image") || starts("get_")) return false;
  return call.type.kind == ValueType::Kind::nothing || starts("work_group_") || starts("sub_group_") ||
         std::any_of(call.children.begin() + !call.children.empty(), call.children.end(),
                     [](const Node* argument) { return !argument->type.is_number(); });
}

bool leaves(const Node& jump, const Node& within) {
  if (jump.is(CXCursor_ReturnStmt, CXCursor_GotoStmt, CXCursor_LabelStmt))
    return !within.is(CXCursor_FunctionDecl);
  const bool is_label = jump.is(CXCursor_CaseStmt, CXCursor_DefaultStmt);
  for (const Node* outer = &jump; outer != within.parent; outer = outer->parent) {
    if (outer->is(CXCursor_SwitchStmt) ? !jump.is(CXCursor_ContinueStmt) : outer->is_loop() && !is_label)
      return false;
  }
  return true;
}

bool has_effect_within(const Node& within, int calls_deep) {
  // OpenCL C has no recursion, but a source may.
  constexpr int deepest = 32;
  return calls_deep > deepest || within.has([&](const Node& node) {
    if (node.writes()) {
      const Node* variable = variable_written_by(node);
      return !variable || !within.range.holds(variable->range) ||
             within.is(CXCursor_DeclStmt, CXCursor_VarDecl);
    }
    if (node.is(CXCursor_CallExpr))
      return node.named ? has_effect_within(*node.named, calls_deep + 1) : built_in_has_effect(node);
    if (node.is(CXCursor_ReturnStmt, CXCursor_GotoStmt, CXCursor_LabelStmt, CXCursor_BreakStmt,
                CXCursor_ContinueStmt, CXCursor_CaseStmt, CXCursor_DefaultStmt))
      return leaves(node, within);
    return node.is(CXCursor_GCCAsmStmt);
  });
}

}  // namespace

const Node* variable_name_in(const Node& place) {
  if (place.is(CXCursor_DeclRefExpr)) return &place;
  const Node* whole = whole_of(place);
  return whole ? variable_name_in(*whole) : nullptr;
}

const Node* variable_written_by(const Node& write) {
  const Node* name = write.writes() ? variable_name_in(*write.children[0]) : nullptr;
  return name && name->named && name->named->function() ? name->named : nullptr;
}

bool is_place(const Node& expression) {
  const Node& outer = *expression.parent;
  if (outer.children[0] != &expression) return false;
  return outer.writes() || (outer.is(CXCursor_UnaryOperator) && outer.name == "&") ||
         (whole_of(outer) && is_place(outer));
}

bool is_ever_changed(const Node& variable) {
  return std::ranges::any_of(variable.uses, [](const Node* use) { return is_place(*use); });
}

bool has_effect(const Node& node) { return has_effect_within(node, 0); }

}  // namespace ocltst::reduce
