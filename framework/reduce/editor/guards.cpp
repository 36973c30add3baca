#include "guards.hpp"

#include <fmt/format.h>

#include <map>

#include "effects.hpp"

namespace ocltst::reduce {
namespace {

// A function of `a`, `b` and `c`, which have the type of its result. The simulator's integers wrap.
struct Guard {
  std::string name;
  size_t arity;
  std::string condition;
  std::string result;
  std::string fault;
};

std::optional<Guard> guard_of_operator(std::string_view sign) {
  const std::string fault = "a signed overflow";
  if (sign == "+") return Guard{"add", 2, "(a + b < a) != (b < 0)", "a + b", fault};
  if (sign == "-") return Guard{"subtract", 2, "(a - b > a) != (b < 0)", "a - b", fault};
  if (sign == "*") return Guard{"multiply", 2, "a != 0 && a != -1 && a * b / a != b", "a * b", fault};
  return std::nullopt;
}

// Where the exact function has no finite value, the device may give any.
Guard guard_of_native(const std::string& name) {
  const std::string exact = name.substr(name.find('_') + 1);
  const size_t arity = is_one_of(exact, {"powr", "divide"}) ? 2 : 1;
  const std::string arguments = arity == 2 ? "(a, b)" : "(a)";
  const std::string value = exact == "divide" ? "a / b" : exact == "recip" ? "1 / a" : exact + arguments;
  return Guard{name, arity, fmt::format("isfinite(a) && !isfinite({})", value), name + arguments,
               "a native function outside its range"};
}

std::optional<Guard> guard_of_built_in(const std::string& name) {
  if (name.starts_with("native_")) return guard_of_native(name);
  const std::string is_wide = "a << 8 >> 8 != a || b << 8 >> 8 != b";
  const std::string fault = "a factor of more than 24 bits";
  if (name == "mul24") return Guard{name, 2, is_wide, "mul24(a, b)", fault};
  if (name == "mad24") return Guard{name, 3, is_wide, "mad24(a, b, c)", fault};
  if (name == "clamp") return Guard{name, 3, "b > c", "clamp(a, b, c)", "a clamp with crossed limits"};
  return std::nullopt;
}

std::string lane_of(const ValueType& type) {
  return type.is_number() ? type.name.substr(0, type.name.find_first_of("123468")) : "";
}

bool is_real(const ValueType& type) { return is_one_of(lane_of(type), {"half", "float", "double"}); }

// Null unless it is an integer type. Its values lie between the two.
const std::pair<double, double>* bounds_of(const ValueType& type) {
  static const std::map<std::string, std::pair<double, double>> bounds = {{"char", {-129, 128}},
                                                                          {"uchar", {-1, 256}},
                                                                          {"short", {-32769, 32768}},
                                                                          {"ushort", {-1, 65536}},
                                                                          {"int", {-0x1.000002p31, 0x1p31}},
                                                                          {"uint", {-1, 0x1p32}},
                                                                          {"long", {-0x1.000002p63, 0x1p63}},
                                                                          {"ulong", {-1, 0x1p64}}};
  const auto found = bounds.find(lane_of(type));
  return found == bounds.end() ? nullptr : &found->second;
}

class GuardWriter {
 public:
  explicit GuardWriter(const Tree& tree) : tree_(tree), words_(tree.draft.tokens.size()) {
    for (size_t at = 0; at < words_.size(); ++at) words_[at].text = tree.draft.tokens[at].text;
    for (const Node& node : tree.nodes) {
      if (!node.function() || must_be_constant(node)) continue;
      if (node.is(CXCursor_BinaryOperator, CXCursor_CompoundAssignOperator)) guard_operator(node);
      if (node.is(CXCursor_CallExpr) && !node.named) guard_call(node);
      if (node.is(CXCursor_CStyleCastExpr) && node.children.size() == 1)
        guard_conversion(*node.children[0], node.type);
      if (const Node* value = node.is(CXCursor_VarDecl) ? tree.initialiser_of(node) : nullptr)
        guard_conversion(*value, node.type);
    }
  }

  std::string text() const {
    std::string text;
    for (const auto& [name, definition] : functions_) text += definition;
    for (const Word& word : words_) text += fmt::format("{}{}{}\n", word.before, word.text, word.after);
    return text;
  }

 private:
  struct Word {
    std::string before;
    std::string text;
    std::string after;
  };

  bool must_be_constant(const Node& node) const {
    for (const Node* part = &node; part->parent; part = part->parent) {
      const Node& outer = *part->parent;
      if (outer.is(CXCursor_CaseStmt) ? !part->is_statement
                                      : clang_isDeclaration(outer.kind) != 0 && part->is_expression() &&
                                            part != tree_.initialiser_of(outer))
        return true;
      if (part->is(CXCursor_VarDecl) && part->type.kind != ValueType::Kind::pointer &&
          std::ranges::any_of(tree_.copy({outer.range.begin, part->name_at}), [](const Token& token) {
            return is_one_of(token.text, {"static", "constant", "__constant"});
          }))
        return true;
    }
    return node.value.has_value();
  }

  // Gives its name.
  std::string define(const Guard& guard, const ValueType& type) {
    std::string name = fmt::format("ocltst_{}_{}", guard.name, type.name);
    std::vector<std::string> parameters;
    for (const char letter : std::string_view("abc", guard.arity))
      parameters.push_back(fmt::format("{} {}", type.name, letter));
    functions_[name] =
        fmt::format("{} {}({}) {{\n  if ({}({})) printf(\"{}{}.\\n\");\n  return {};\n}}\n", type.name, name,
                    fmt::join(parameters, ", "), type.kind == ValueType::Kind::vector ? "any" : "",
                    guard.condition, guard_prefix, guard.fault, guard.result);
    return name;
  }

  void wrap(Range range, const std::string& function) {
    words_[range.begin].before += function + "(";
    words_[range.end - 1].after += ")";
  }

  void guard_operator(const Node& node) {
    if (node.children.size() != 2) return;
    const Node& left = *node.children[0];
    const Node& right = *node.children[1];
    if (left.range.end + 1 != right.range.begin) return;
    if (node.name == "=") return guard_conversion(right, left.type);
    if (!bounds_of(left.type) || !bounds_of(right.type)) return;
    if (is_one_of(node.name, {"/", "%", "/=", "%="}) && right.value.value_or(0) == 0)
      wrap(right.range, define({"divisor", 1, "!a", "a", "a division by zero"}, right.type));
    // Compilers let vectors wrap.
    if (!is_one_of(node.type.name, {"int", "long"})) return;
    if (!node.is_assignment()) {
      if (const auto guard = guard_of_operator(node.name)) {
        wrap(node.range, define(*guard, node.type));
        words_[left.range.end].text = ",";
      }
    } else if (const auto guard = guard_of_operator(node.name.substr(0, node.name.size() - 1));
               guard && right.type.name == left.type.name && !has_effect(left)) {
      wrap(right.range, define(*guard, node.type));
      words_[left.range.end].text = "=";
      words_[right.range.begin].before += text_of(tree_.copy(left.range)) + ",";
    }
  }

  void guard_call(const Node& call) {
    if (tree_.word(call.range.begin) != call.name || lane_of(call.type) == "half") return;
    if (const auto guard = guard_of_built_in(call.name))
      words_[call.range.begin].text = define(*guard, call.type);
    if (call.name.starts_with("convert_") && call.name.find("_sat") == std::string::npos &&
        call.children.size() == 2)
      guard_conversion(*call.children[1], call.type);
  }

  void guard_conversion(const Node& value, const ValueType& type) {
    const auto* const bounds = bounds_of(type);
    if (!bounds || !is_real(value.type) || lane_of(value.type) == "half") return;
    wrap(value.range, define({"fits_" + lane_of(type), 1,
                              fmt::format("!(a > {:a}f && a < {:a}f)", bounds->first, bounds->second), "a",
                              "a conversion out of range"},
                             value.type));
  }

  const Tree& tree_;
  std::vector<Word> words_;
  std::map<std::string, std::string> functions_;  // By name.
};

}  // namespace

std::string guarded_source(const Tree& tree) { return GuardWriter(tree).text(); }

}  // namespace ocltst::reduce
