#include "draft.hpp"

#include <algorithm>
#include <cctype>

namespace ocltst::reduce {
namespace {

bool is_among(std::string_view text, std::initializer_list<std::string_view> all) {
  return std::ranges::find(all, text) != all.end();
}

bool needs_space(const std::string& left, const std::string& right) {
  if (is_among(left, {"(", "[", ".", "->"}) || is_among(right, {")", "]", "[", ",", ";", "->"})) return false;
  const bool follows_name = std::isalpha(static_cast<unsigned char>(left[0])) != 0 || left[0] == '_';
  if (right == ".") return !follows_name && !is_among(left, {")", "]"});
  if (right != "(") return true;
  return follows_name ? is_among(left, {"if", "for", "while", "switch", "return"}) : left != ")";
}

}  // namespace

bool Claims::are_free(const Edit& edit) const {
  return std::ranges::all_of(edit.splices, [&](const Splice& splice) {
    const auto end = is_taken_.begin() + splice.range.end;
    return std::find(is_taken_.begin() + splice.range.begin, end, true) == end;
  });
}

bool Claims::take(const Edit& edit) {
  if (!are_free(edit)) return false;
  for (const Splice& splice : edit.splices)
    std::fill_n(is_taken_.begin() + splice.range.begin, splice.range.size(), true);
  return true;
}

Tokens edited(const Tokens& tokens, std::span<const Edit> edits) {
  Claims claims(tokens.size());
  std::vector<const Splice*> starting_at(tokens.size());
  for (const Edit& edit : edits) {
    if (!claims.take(edit)) continue;
    for (const Splice& splice : edit.splices) starting_at[splice.range.begin] = &splice;
  }
  Tokens result;
  for (size_t at = 0; at < tokens.size();) {
    if (const Splice* splice = starting_at[at]) {
      result.insert(result.end(), splice->tokens.begin(), splice->tokens.end());
      at = splice->range.end;
    } else {
      result.push_back(tokens[at++]);
    }
  }
  return result;
}

std::string text_of(const Tokens& tokens) {
  std::string text;
  int braces = 0;
  int parentheses = 0;
  for (size_t at = 0; at < tokens.size(); ++at) {
    const std::string& word = tokens[at].text;
    const std::string_view next = at + 1 < tokens.size() ? std::string_view(tokens[at + 1].text) : "";
    braces -= word == "}";
    parentheses += (word == "(") - (word == ")");
    if (text.empty() || text.back() == '\n') {
      text.append(2 * std::max(braces, 0), ' ');
    } else if (needs_space(tokens[at - 1].text, word)) {
      text += ' ';
    }
    text += word;
    braces += word == "{";
    const bool ends_statement =
        parentheses == 0 && is_among(word, {";", "{", "}"}) && !is_among(next, {";", ","});
    if (ends_statement || next.empty() || tokens[at].is_pragma() || next.starts_with('#')) text += '\n';
  }
  return text;
}

}  // namespace ocltst::reduce
