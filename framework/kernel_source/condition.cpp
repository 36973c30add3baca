#include "condition.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace ocltst::kernel_source {
namespace {

using Value = std::optional<int64_t>;

struct Operator {
  std::string_view text;
  int precedence;
  Value (*apply)(int64_t, int64_t);
};

// Unsigned, so that they wrap.
uint64_t bits(int64_t number) { return static_cast<uint64_t>(number); }

constexpr Operator operators[] = {
    {"||", 1, [](int64_t x, int64_t y) { return Value(x != 0 || y != 0); }},
    {"&&", 2, [](int64_t x, int64_t y) { return Value(x != 0 && y != 0); }},
    {"|", 3, [](int64_t x, int64_t y) { return Value(x | y); }},
    {"^", 4, [](int64_t x, int64_t y) { return Value(x ^ y); }},
    {"&", 5, [](int64_t x, int64_t y) { return Value(x & y); }},
    {"==", 6, [](int64_t x, int64_t y) { return Value(x == y); }},
    {"!=", 6, [](int64_t x, int64_t y) { return Value(x != y); }},
    {"<", 7, [](int64_t x, int64_t y) { return Value(x < y); }},
    {">", 7, [](int64_t x, int64_t y) { return Value(x > y); }},
    {"<=", 7, [](int64_t x, int64_t y) { return Value(x <= y); }},
    {">=", 7, [](int64_t x, int64_t y) { return Value(x >= y); }},
    {"<<", 8, [](int64_t x, int64_t y) { return Value(bits(x) << bits(y) % 64); }},
    {">>", 8, [](int64_t x, int64_t y) { return Value(x >> bits(y) % 64); }},
    {"+", 9, [](int64_t x, int64_t y) { return Value(bits(x) + bits(y)); }},
    {"-", 9, [](int64_t x, int64_t y) { return Value(bits(x) - bits(y)); }},
    {"*", 10, [](int64_t x, int64_t y) { return Value(bits(x) * bits(y)); }},
    {"/", 10, [](int64_t x, int64_t y) { return y > 0 ? Value(x / y) : Value(); }},
    {"%", 10, [](int64_t x, int64_t y) { return y > 0 ? Value(x % y) : Value(); }},
};

class Condition {
 public:
  explicit Condition(const Tokens& tokens) : tokens_(tokens) {}

  Value whole() {
    const Value value = choice();
    return at_ == tokens_.size() ? value : Value();
  }

 private:
  bool skip(std::string_view text) {
    const bool is_there = at_ < tokens_.size() && tokens_[at_] == text;
    at_ += is_there ? 1 : 0;
    return is_there;
  }

  Value choice() {
    const Value test = binary(1);
    if (!skip("?")) return test;
    const Value first = choice();
    const Value second = skip(":") ? choice() : Value();
    if (!test) return {};
    return *test != 0 ? first : second;
  }

  Value binary(int least_precedence) {
    Value left = unary();
    while (at_ < tokens_.size()) {
      const auto* const found = std::ranges::find(operators, tokens_[at_].text, &Operator::text);
      if (found == std::end(operators) || found->precedence < least_precedence) break;
      ++at_;
      const Value right = binary(found->precedence + 1);
      if (found->text == "&&" && (left == 0 || right == 0)) {
        left = 0;
      } else if (found->text == "||" && (left.value_or(0) != 0 || right.value_or(0) != 0)) {
        left = 1;
      } else {
        left = left && right ? found->apply(*left, *right) : Value();
      }
    }
    return left;
  }

  Value unary() {
    if (at_ == tokens_.size()) return {};
    const std::string& text = tokens_[at_++].text;
    if (text == "(") {
      const Value inner = choice();
      return skip(")") ? inner : Value();
    }
    if (text[0] >= '0' && text[0] <= '9') return std::strtoull(text.c_str(), nullptr, 0);
    if (text != "!" && text != "-" && text != "~" && text != "+") return {};
    const Value operand = unary();
    if (!operand || text == "+") return operand;
    if (text == "!") return *operand == 0;
    return ~bits(*operand) + (text == "-" ? 1 : 0);
  }

  const Tokens& tokens_;
  size_t at_ = 0;
};

}  // namespace

std::optional<bool> truth_of(const Tokens& condition) {
  constexpr size_t most_tokens = 1000;  // Each can cost a level of recursion.
  const Value value = condition.size() <= most_tokens ? Condition(condition).whole() : Value();
  return value ? std::optional(*value != 0) : std::nullopt;
}

}  // namespace ocltst::kernel_source
