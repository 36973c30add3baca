#include "functions.hpp"

#include <algorithm>
#include <optional>
#include <span>

namespace ocltst::kernel_source {
namespace {

using Span = std::span<const Token>;
using Types = std::map<std::string, Element>;

int nesting_of(const Token& token) {
  if (token == "(" || token == "{") return 1;
  return token == ")" || token == "}" ? -1 : 0;
}

// The position of the first such token outside any brackets, or the size.
size_t find_outer(Span tokens, std::initializer_list<std::string_view> wanted) {
  size_t at = 0;
  for (int depth = 0; at < tokens.size(); depth += nesting_of(tokens[at++])) {
    if (depth == 0 && std::ranges::count(wanted, tokens[at].text) > 0) break;
  }
  return at;
}

// What lies between the bracket at `open` and its partner, or the end.
Span enclosed(Span tokens, size_t open) {
  const Span rest = tokens.subspan(open + 1);
  return rest.first(find_outer(rest, {")", "}"}));
}

std::vector<Span> split(Span tokens, std::string_view separator) {
  std::vector<Span> parts;
  while (!tokens.empty()) {
    parts.push_back(tokens.first(find_outer(tokens, {separator})));
    tokens = tokens.subspan(std::min(parts.back().size() + 1, tokens.size()));
  }
  return parts;
}

Tokens without_attributes(Span tokens) {
  Tokens kept;
  for (size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].text.starts_with("__attribute") && at + 1 < tokens.size()) {
      at += enclosed(tokens, at + 1).size() + 2;
    } else {
      kept.push_back(tokens[at]);
    }
  }
  return kept;
}

// A plain char, like void, is what programs use for memory of any type.
Element element_of(Span declaration, const Types& types) {
  constexpr std::string_view integers[] = {"char", "uchar", "short", "ushort", "int",  "uint",
                                           "long", "ulong", "bool",  "size_t", "enum", "unsigned"};
  for (const Token& token : declaration) {
    if (token == unknown_token || token == "char" || token == "uchar") break;
    if (const auto named = types.find(token.text); named != types.end()) return named->second;
    std::string_view scalar = token.text;
    scalar = scalar.substr(0, scalar.find_last_not_of("0123456789") + 1);
    if (scalar.starts_with("atomic_")) scalar.remove_prefix(scalar.find('_') + 1);
    if (scalar == "half") return Element::half;
    if (scalar == "float") return Element::single;
    if (scalar == "double") return Element::double_precision;
    if (std::ranges::count(integers, scalar) > 0) return Element::integer;
  }
  return Element::unknown;
}

// Of a typedef, a struct or both. Branches of an #if may disagree.
void add_types(Span declaration, Types& types) {
  const auto name = [&](const Token& token, Element element) {
    if (!token.is_name() || token == "struct" || token == "union") return;
    Element& known = types.try_emplace(token.text, element).first->second;
    if (known != element) known = Element::unknown;
  };
  const size_t open = find_outer(declaration, {"{"});
  std::optional<Element> element;
  if (open < declaration.size() && open > 0 && find_outer(declaration, {"struct", "union"}) < open) {
    for (const Span member : split(enclosed(declaration, open), ";")) {
      const Element one =
          find_outer(member, {"{", "*"}) < member.size() ? Element::unknown : element_of(member, types);
      element = element.value_or(one) == one ? one : Element::unknown;
    }
    name(declaration[open - 1], element.value_or(Element::unknown));
  }
  if (declaration.size() > 2 && declaration[0] == "typedef")
    name(declaration.back(), element.value_or(element_of(declaration.first(declaration.size() - 1), types)));
}

// An integer's is known only where the declaration spells it.
std::string type_of(Span declaration, Element element) {
  if (element == Element::half) return "half";
  if (element == Element::single) return "float";
  if (element == Element::double_precision) return "double";
  const std::string sign = find_outer(declaration, {"unsigned"}) < declaration.size() ? "u" : "";
  for (const Token& token : declaration) {
    const std::string scalar = token.text.substr(0, token.text.find_last_not_of("0123456789") + 1);
    for (const std::string_view integer : {"char", "short", "int", "long"}) {
      if (element == Element::integer && scalar.substr(scalar.starts_with('u') ? 1 : 0) == integer)
        return sign + scalar;
    }
  }
  return sign.empty() ? "" : "uint";
}

Parameter parameter_of(Span declaration, const Types& types) {
  const Span pointee = declaration.first(find_outer(declaration, {"*"}));
  const Element element = element_of(pointee, types);
  return {
      element,
      find_outer(pointee, {"const", "constant", "__constant", "read_only", "__read_only"}) < pointee.size(),
      !declaration.empty() && declaration.back().is_name() ? declaration.back().text : "",
      type_of(pointee, element),
      pointee.size() < declaration.size(),
      find_outer(pointee, {"volatile"}) < pointee.size()};
}

// Of a declaration outside any function, or a static one inside.
bool declares_variable(Span declaration) {
  const Span declared = declaration.first(find_outer(declaration, {"="}));
  const auto has = [&](std::initializer_list<std::string_view> words) {
    return find_outer(declared, words) < declared.size();
  };
  if (declared.size() < 2 || declared.back() == "}" || declared.back() == ")") return false;
  if (has({"typedef", "using", "template", "sampler_t", "constexpr"})) return false;
  if (declared.size() == 2 && has({"struct", "union", "enum", "class"})) return false;
  // What counts for a pointer stands after its star.
  const auto star = std::ranges::find(declared.rbegin(), declared.rend(), "*", &Token::text);
  const Span own = declared.last(has({"*"}) && !has({"["}) ? star - declared.rbegin() : declared.size());
  return find_outer(own, {"constant", "__constant", "const"}) == own.size();
}

bool has_static_variable(Span body) {
  for (size_t at = 0; at < body.size(); ++at) {
    const Span rest = body.subspan(at);
    if (body[at] == "static" && declares_variable(rest.first(find_outer(rest, {";"})))) return true;
  }
  return false;
}

// Those of the functions that a body calls for their value.
void add_results_used(Span body, std::set<std::string>& names) {
  std::vector<bool> are_conditions;  // Of the brackets that are open.
  bool starts_statement = true;
  for (size_t at = 0; at + 1 < body.size(); ++at) {
    const Token& token = body[at];
    if (token.is_name() && body[at + 1] == "(" && !names.contains(token.text)) {
      const size_t after = at + enclosed(body, at + 1).size() + 3;
      if (!starts_statement || after >= body.size() || body[after] != ";") names.insert(token.text);
    }
    starts_statement =
        are_conditions.empty() && (token == ";" || token == "{" || token == "}" || token == "else");
    if (token == "(") {
      const bool follows_keyword =
          at > 0 && (body[at - 1] == "if" || body[at - 1] == "for" || body[at - 1] == "while");
      are_conditions.push_back(follows_keyword || body[at + 1] == "void");
    } else if (token == ")" && !are_conditions.empty()) {
      starts_statement = are_conditions.back();
      are_conditions.pop_back();
    }
  }
}

}  // namespace

void Functions::add(const Tokens& tokens) {
  const Tokens plain = without_attributes(tokens);
  int depth = 0;
  for (const Token& token : plain) {
    depth += nesting_of(token);
    if (token.is_name()) all_names_.insert(token.text);
  }
  is_understood_ &= depth == 0;
  Types types;
  for (Span rest = plain; !rest.empty();) {
    size_t end = find_outer(rest, {";", "{"});
    if (end > 0 && end < rest.size() && rest[end] == "{" && rest[end - 1] == ")") {
      const size_t open = find_outer(rest, {"("});
      if (open == 0 || open > end) break;
      std::vector<Parameter> parameters;
      for (const Span one : split(enclosed(rest, open), ",")) parameters.push_back(parameter_of(one, types));
      Function& function = functions_.try_emplace(rest[open - 1].text, Function{parameters}).first->second;
      if (function.parameters != parameters) function.parameters.clear();
      const Span body = enclosed(rest, end);
      for (const Token& token : body) function.names.insert(token.text);
      add_results_used(body, function.results_used);
      has_variables_ |= has_static_variable(body);
      end += body.size() + 1;
    } else {
      end = find_outer(rest, {";"});
      add_types(rest.first(end), types);
      const bool is_doubtful = find_outer(rest.first(end), {unknown_token}) < end;
      (is_doubtful ? may_have_variables_ : has_variables_) |= declares_variable(rest.first(end));
    }
    rest = rest.subspan(std::min(end + 1, rest.size()));
  }
}

Parameter Functions::parameter(const std::string& function, size_t place) const {
  const auto found = functions_.find(function);
  const bool is_known =
      is_understood_ && found != functions_.end() && place < found->second.parameters.size();
  return is_known ? found->second.parameters[place] : Parameter();
}

size_t Functions::parameter_count(const std::string& function) const {
  const auto found = functions_.find(function);
  return is_understood_ && found != functions_.end() ? found->second.parameters.size() : 0;
}

std::optional<bool> Functions::has_variables() const {
  if (!is_understood_ || (may_have_variables_ && !has_variables_)) return std::nullopt;
  return has_variables_;
}

bool Functions::may_reach(const std::string& function, const std::string& name) const {
  return reached_from(function).contains(name);
}

bool Functions::may_use_result(const std::string& function, const std::string& callee) const {
  if (!is_understood_ || !functions_.contains(function)) return all_names_.contains(callee);
  return std::ranges::any_of(reached_from(function), [&](const std::string& caller) {
    const auto found = functions_.find(caller);
    return found != functions_.end() && found->second.results_used.contains(callee);
  });
}

std::set<std::string> Functions::reached_from(const std::string& function) const {
  if (!is_understood_ || !functions_.contains(function)) return all_names_;
  std::set<std::string> reached;
  for (std::vector<std::string> rest = {function}; !rest.empty();) {
    const auto found = functions_.find(rest.back());
    const bool is_new = reached.insert(rest.back()).second;
    rest.pop_back();
    if (is_new && found != functions_.end())
      rest.insert(rest.end(), found->second.names.begin(), found->second.names.end());
  }
  return reached;
}

}  // namespace ocltst::kernel_source
