// Clang's syntax tree of a draft, in terms of its tokens, and without the conversions that it does not spell.
#pragma once

#include <clang-c/Index.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>

#include <ocltst/reduce/draft/draft.hpp>

namespace ocltst::reduce {

struct ValueType {
  enum class Kind : uint8_t { other, nothing, scalar, vector, pointer, array };

  Kind kind = Kind::other;
  std::string name;     // Of a scalar or a vector, as "uint4". Else only good for comparing.
  std::string pointee;  // The name of a scalar or a vector that it points to.

  bool is_number() const { return kind == Kind::scalar || kind == Kind::vector; }
};

struct Node {
  CXCursorKind kind = CXCursor_TranslationUnit;
  Range range;
  Range whole;  // Of a statement: with its semicolon.
  bool is_statement = false;
  Node* parent = nullptr;
  std::vector<Node*> children;
  ValueType type;
  std::string name;       // That it declares, names or calls; or its operator.
  uint32_t name_at = 0;   // In a declaration.
  Node* named = nullptr;  // The declaration, or a function's definition, if the draft has it.
  std::vector<const Node*> uses;
  std::optional<int64_t> value;  // Of an expression that names nothing, and is a whole number.

  template <typename... Kinds>
  bool is(Kinds... kinds) const {
    return ((kind == kinds) || ...);
  }
  bool is_expression() const { return clang_isExpression(kind) != 0; }
  bool is_loop() const { return is(CXCursor_ForStmt, CXCursor_WhileStmt, CXCursor_DoStmt); }
  bool is_assignment() const {
    return is(CXCursor_CompoundAssignOperator) || (is(CXCursor_BinaryOperator) && name == "=");
  }
  bool writes() const {
    return is_assignment() || (is(CXCursor_UnaryOperator) && (name == "++" || name == "--"));
  }
  bool is_in_block() const { return parent->is(CXCursor_CompoundStmt); }

  // Each is null if there is none.
  const Node* body() const;  // Of a function, a loop or a switch.
  const Node* function() const;
  const Node* statement() const;
  std::vector<const Node*> all(CXCursorKind wanted) const;  // Among its children.
  const Node& without_parentheses() const;
  // Itself or anything beneath it.
  bool has(const std::function<bool(const Node&)>& matches) const;
};

struct LoopHead {
  const Node* start = nullptr;
  const Node* condition = nullptr;
  const Node* step = nullptr;
};

struct Tree {
  Draft draft;
  std::deque<Node> nodes;  // Each before those beneath it. The first is the whole source.
  const Node* kernel = nullptr;

  const Node& root() const { return nodes.front(); }
  // Empty past the end.
  std::string_view word(uint32_t at) const {
    return at < draft.tokens.size() ? std::string_view(draft.tokens[at].text) : "";
  }
  Tokens copy(Range range) const {
    return {draft.tokens.begin() + range.begin, draft.tokens.begin() + range.end};
  }
  // The position after the bracket that closes the one at `opening`.
  uint32_t after_brackets(uint32_t opening) const;
  // Such as CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR, whose numbers are each driver's own.
  bool is_flags(const Node& node) const { return word(node.range.begin).starts_with("CLK_"); }
  bool is_kernel(const Node& function) const;
  LoopHead head_of(const Node& loop) const;
  // Null if the variable has none.
  const Node* initialiser_of(const Node& variable) const;
};

inline bool is_one_of(std::string_view text, std::initializer_list<std::string_view> all) {
  return std::ranges::find(all, text) != all.end();
}

// 1 for an opening bracket of any kind, and -1 for a closing one.
int nesting_of(std::string_view word);

}  // namespace ocltst::reduce
