#include "parser.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <set>
#include <stdexcept>

namespace ocltst::reduce {
namespace {

constexpr const char* file_name = "kernel.cl";

// What may be undefined, or differ between compilers. Some of these are errors in one and not in another.
constexpr const char* wanted_warnings[] = {
    "-Wuninitialized",
    "-Wconditional-uninitialized",
    "-Warray-bounds",
    "-Warray-bounds-pointer-arithmetic",
    "-Wshift-count-negative",
    "-Wshift-count-overflow",
    "-Wdivision-by-zero",
    "-Winteger-overflow",
    "-Wliteral-range",
    "-Wreturn-type",
    "-Wreturn-stack-address",
    "-Wunsequenced",
    "-Wnull-dereference",
    "-Wint-conversion",
    "-Wint-to-pointer-cast",
    "-Wincompatible-pointer-types",
    "-Wimplicit",
    "-Wformat",
    "-Wexcess-initializers",
    "-Wzero-length-array",
    "-Wgnu-empty-struct",
    "-Wgnu-empty-initializer",
    "-Wundefined-internal",
    "-Winfinite-recursion",
    "-Wfor-loop-analysis",
};

std::string taken(CXString text) {
  const char* const letters = clang_getCString(text);
  std::string copy = letters ? letters : "";
  clang_disposeString(text);
  return copy;
}

std::string scalar_name(CXType type) {
  static const std::map<CXTypeKind, std::string> names = {
      {CXType_Bool, "bool"},    {CXType_Char_S, "char"},   {CXType_SChar, "char"}, {CXType_UChar, "uchar"},
      {CXType_Short, "short"},  {CXType_UShort, "ushort"}, {CXType_Int, "int"},    {CXType_UInt, "uint"},
      {CXType_Long, "long"},    {CXType_ULong, "ulong"},   {CXType_Half, "half"},  {CXType_Float, "float"},
      {CXType_Double, "double"}};
  const auto found = names.find(clang_getCanonicalType(type).kind);
  return found == names.end() ? "" : found->second;
}

ValueType value_type(CXType spelt) {
  using Kind = ValueType::Kind;
  const CXType type = clang_getCanonicalType(spelt);
  if (std::string name = scalar_name(type); !name.empty()) return {Kind::scalar, std::move(name)};
  if (type.kind == CXType_Void) return {Kind::nothing};
  if (type.kind == CXType_ExtVector)
    return {Kind::vector,
            scalar_name(clang_getElementType(type)) + std::to_string(clang_getNumElements(type))};
  if (type.kind != CXType_Pointer)
    return {type.kind == CXType_ConstantArray ? Kind::array : Kind::other,
            taken(clang_getTypeSpelling(type))};
  const ValueType pointee = value_type(clang_getPointeeType(type));
  return {Kind::pointer, pointee.name + "*", pointee.is_number() ? pointee.name : ""};
}

std::vector<CXCursor> children_of(CXCursor cursor) {
  std::vector<CXCursor> children;
  clang_visitChildren(
      cursor,
      [](CXCursor child, CXCursor, CXClientData found) {
        static_cast<std::vector<CXCursor>*>(found)->push_back(child);
        return CXChildVisit_Continue;
      },
      &children);
  return children;
}

// The source has one token a line, so a line's number is a position.
class TreeBuilder {
 public:
  TreeBuilder(Tree& tree, CXTranslationUnit unit) : tree_(tree), file_(clang_getFile(unit, file_name)) {
    for (const Token& token : tree.draft.tokens) depths_.push_back(depths_.back() + nesting_of(token.text));
    Node& root = tree.nodes.emplace_back(Node{.range = {0, static_cast<uint32_t>(tree.draft.tokens.size())}});
    for (const CXCursor& child : children_of(clang_getTranslationUnitCursor(unit))) add(child, root);
    for (const auto& [node, place] : references_) {
      const auto declared = declarations_.find(place);
      if (declared == declarations_.end()) continue;
      node->named = declared->second;
      if (!node->is(CXCursor_CallExpr)) node->named->uses.push_back(node);
    }
  }

 private:
  // Counted from 1, or 0 in another file.
  uint32_t line_of(CXSourceLocation location) const {
    CXFile file = nullptr;
    unsigned line = 0;
    clang_getFileLocation(location, &file, &line, nullptr, nullptr);
    return file && clang_File_isEqual(file, file_) != 0 && line < depths_.size() ? line : 0;
  }

  Range range_of(CXCursor cursor) const {
    const CXSourceRange extent = clang_getCursorExtent(cursor);
    const uint32_t first = line_of(clang_getRangeStart(extent));
    uint32_t end = line_of(clang_getRangeEnd(extent));
    if (first == 0 || end < first) return {};
    // Clang ends (float4)(x) before its last parenthesis.
    while (end + 1 < depths_.size() && depths_[end] > depths_[first - 1]) ++end;
    return {first - 1, end};
  }

  void add(CXCursor cursor, Node& parent) {
    const CXCursorKind kind = cursor.kind;
    if (clang_isExpression(kind) + clang_isStatement(kind) + clang_isDeclaration(kind) == 0) return;
    const Range range = range_of(cursor);
    if (range.size() == 0) return;
    const std::vector<CXCursor> children = children_of(cursor);
    const bool has_twin = children.size() == 1 && range_of(children[0]) == range;
    // Both a conversion and a macro of the standard header, such as as_float, have a twin.
    const bool is_macro =
        has_twin && children[0].kind == CXCursor_ParenExpr && tree_.word(range.begin) != "(";
    if (kind == CXCursor_UnexposedExpr && has_twin && !is_macro) return add(children[0], parent);
    if (clang_isDeclaration(kind) != 0 && declarations_.contains(line_of(clang_getCursorLocation(cursor))))
      return;

    Node& node =
        tree_.nodes.emplace_back(Node{.kind = kind, .range = range, .whole = range, .parent = &parent});
    parent.children.push_back(&node);
    node.type = value_type(kind == CXCursor_TypedefDecl ? clang_getTypedefDeclUnderlyingType(cursor)
                                                        : clang_getCursorType(cursor));
    if (range.size() > 1) {
      for (const CXCursor& child : is_macro ? children_of(children[0]) : children) add(child, node);
    } else if (!children.empty() && node.is_expression() && kind != CXCursor_DeclRefExpr) {
      node.kind = CXCursor_UnexposedExpr;
    }
    note_name(cursor, node);
    note_value(cursor, node);
    mark_statements(node);
  }

  void note_name(CXCursor cursor, Node& node) {
    if (clang_isDeclaration(node.kind) != 0) {
      const uint32_t line = line_of(clang_getCursorLocation(cursor));
      node.name = taken(clang_getCursorSpelling(cursor));
      node.name_at = std::max(line, 1U) - 1;
      declarations_[line] = &node;
    } else if (node.is(CXCursor_DeclRefExpr, CXCursor_MemberRefExpr, CXCursor_CallExpr)) {
      node.name = taken(clang_getCursorSpelling(cursor));
      // Clang declares a built-in at the place of its first call.
      const uint32_t line =
          line_of(clang_getCursorLocation(clang_getCursorDefinition(clang_getCursorReferenced(cursor))));
      if (line != 0) references_.emplace_back(&node, line);
    } else if (node.is(CXCursor_BinaryOperator, CXCursor_CompoundAssignOperator, CXCursor_UnaryOperator) &&
               !node.children.empty()) {
      const Range first = node.children[0]->range;
      node.name = tree_.word(first.begin > node.range.begin ? node.range.begin : first.end);
    }
  }

  void note_value(CXCursor cursor, Node& node) const {
    const bool is_foldable =
        node.is(CXCursor_IntegerLiteral, CXCursor_FloatingLiteral) ||
        (node.is(CXCursor_BinaryOperator, CXCursor_UnaryOperator, CXCursor_ParenExpr, CXCursor_CStyleCastExpr,
                 CXCursor_ConditionalOperator) &&
         !node.children.empty() &&
         std::ranges::all_of(node.children, [](const Node* child) { return child->value.has_value(); }));
    if (!is_foldable || node.type.kind != ValueType::Kind::scalar || tree_.is_flags(node)) return;
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    if (!result) return;
    if (clang_EvalResult_getKind(result) == CXEval_Int) node.value = clang_EvalResult_getAsLongLong(result);
    if (clang_EvalResult_getKind(result) == CXEval_Float) {
      constexpr double largest = 1e6;
      const double real = clang_EvalResult_getAsDouble(result);
      if (std::abs(real) < largest && real == std::trunc(real) && (real != 0 || !std::signbit(real)))
        node.value = static_cast<int64_t>(real);
    }
    clang_EvalResult_dispose(result);
  }

  void mark_statements(Node& node) const {
    const bool ends_with_statement =
        node.is(CXCursor_IfStmt, CXCursor_ForStmt, CXCursor_WhileStmt, CXCursor_SwitchStmt, CXCursor_CaseStmt,
                CXCursor_DefaultStmt, CXCursor_LabelStmt, CXCursor_UnexposedStmt);
    for (Node* child : node.children) {
      const bool is_first = child == node.children.front();
      child->is_statement = node.is(CXCursor_CompoundStmt) || (node.is(CXCursor_DoStmt) && is_first) ||
                            (node.is(CXCursor_IfStmt) && !is_first) ||
                            (ends_with_statement && child == node.children.back());
      const bool lacks_semicolon =
          child->is_expression() || child->is(CXCursor_ReturnStmt, CXCursor_BreakStmt, CXCursor_ContinueStmt,
                                              CXCursor_GotoStmt, CXCursor_DoStmt);
      if (child->is_statement && lacks_semicolon && tree_.word(child->whole.end) == ";") ++child->whole.end;
    }
    if (ends_with_statement && !node.children.empty()) node.whole.end = node.children.back()->whole.end;
  }

  Tree& tree_;
  CXFile file_;
  std::vector<int> depths_ = {0};  // Of brackets, before each token and at the end.
  std::map<uint32_t, Node*> declarations_;
  std::vector<std::pair<Node*, uint32_t>> references_;
};

// Some programs pass all memory as bytes, and cast it where they use it.
std::string element_behind(const Node& pointer) {
  if (!pointer.type.pointee.ends_with("char")) return pointer.type.pointee;
  std::set<std::string> types;
  for (const Node* use : pointer.uses) {
    const Node* outer = use->parent;
    while (outer->is(CXCursor_ParenExpr, CXCursor_BinaryOperator) && !outer->writes()) outer = outer->parent;
    if (outer->is(CXCursor_CStyleCastExpr)) types.insert(outer->type.pointee);
  }
  return types.size() == 1 ? *types.begin() : pointer.type.pointee;
}

void note_diagnostics(CXTranslationUnit unit, Draft& draft) {
  for (unsigned index = 0; index < clang_getNumDiagnostics(unit); ++index) {
    CXDiagnostic diagnostic = clang_getDiagnostic(unit, index);
    const CXDiagnosticSeverity severity = clang_getDiagnosticSeverity(diagnostic);
    const std::string text = taken(clang_getDiagnosticSpelling(diagnostic));
    if (severity >= CXDiagnostic_Error && draft.error.empty()) draft.error = text;
    if (severity == CXDiagnostic_Warning)
      draft.warnings.push_back(
          fmt::format("{}: {}", taken(clang_getDiagnosticOption(diagnostic, nullptr)), text));
    clang_disposeDiagnostic(diagnostic);
  }
}

}  // namespace

Parser::Parser(std::vector<std::string> arguments, std::string kernel)
    : arguments_(std::move(arguments)),
      kernel_(std::move(kernel)),
      index_(clang_createIndex(0, 0), clang_disposeIndex) {
  arguments_.insert(arguments_.end(), {"-ferror-limit=0", "-fno-spell-checking", "-Wno-everything"});
  arguments_.insert(arguments_.end(), std::begin(wanted_warnings), std::end(wanted_warnings));
}

Parser::Unit Parser::unit_of(const std::string& text, unsigned options) const {
  std::vector<const char*> arguments;
  arguments.reserve(arguments_.size());
  for (const std::string& argument : arguments_) arguments.push_back(argument.c_str());
  CXUnsavedFile file{file_name, text.data(), text.size()};
  Unit unit(clang_parseTranslationUnit(index_.get(), file_name, arguments.data(),
                                       static_cast<int>(arguments.size()), &file, 1, options),
            clang_disposeTranslationUnit);
  if (!unit) throw std::runtime_error("libclang cannot parse with these options");
  return unit;
}

Tokens Parser::tokens_of(const std::string& preprocessed) const {
  const Unit unit = unit_of(preprocessed, CXTranslationUnit_SkipFunctionBodies);
  CXFile file = clang_getFile(unit.get(), file_name);
  CXToken* found = nullptr;
  unsigned count = 0;
  clang_tokenize(unit.get(),
                 clang_getRange(clang_getLocationForOffset(unit.get(), file, 0),
                                clang_getLocationForOffset(unit.get(), file, preprocessed.size())),
                 &found, &count);
  Tokens tokens;
  size_t end_of_pragma = 0;
  for (const CXToken& token : std::span(found, count)) {
    unsigned offset = 0;
    clang_getFileLocation(clang_getTokenLocation(unit.get(), token), nullptr, nullptr, nullptr, &offset);
    if (offset < end_of_pragma) continue;
    if (!tokens.emplace_back(Token{taken(clang_getTokenSpelling(unit.get(), token))}).is_pragma()) continue;
    end_of_pragma = std::min(preprocessed.find('\n', offset), preprocessed.size());
    tokens.back().text = preprocessed.substr(offset, end_of_pragma - offset);
  }
  clang_disposeTokens(unit.get(), found, count);
  return tokens;
}

std::unique_ptr<Tree> Parser::parse(Tokens tokens) {
  std::string text;
  for (const Token& token : tokens) last_id_ = std::max(last_id_, token.id);
  for (Token& token : tokens) {
    if (token.id == 0) token.id = ++last_id_;
    text.append(token.text) += '\n';
  }
  const Unit unit = unit_of(text, CXTranslationUnit_None);
  auto tree = std::make_unique<Tree>();
  Draft& draft = tree->draft;
  draft.tokens = std::move(tokens);
  const TreeBuilder builder(*tree, unit.get());
  note_diagnostics(unit.get(), draft);
  for (const Node* function : tree->root().all(CXCursor_FunctionDecl)) {
    if (function->name == kernel_ && function->body()) tree->kernel = function;
  }
  if (tree->kernel) {
    for (const Node* one : tree->kernel->all(CXCursor_ParmDecl)) {
      draft.parameters.push_back(
          {draft.tokens[one->name_at].id, one->type.is_number() ? one->type.name : element_behind(*one)});
    }
  } else if (!kernel_.empty() && draft.error.empty()) {
    draft.error = "there is no kernel " + kernel_;
  }
  return tree;
}

}  // namespace ocltst::reduce
