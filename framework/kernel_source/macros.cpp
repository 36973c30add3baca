#include "macros.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace ocltst::kernel_source {
namespace {

bool may_be_the_drivers(std::string_view name) {
  constexpr std::string_view starts[] = {"__",  "cl_",  "cles_", "CL_",   "CLK_",
                                         "FP_", "FLT_", "DBL_",  "HALF_", "M_"};
  constexpr std::string_view of_other_languages[] = {"__CUDACC__", "__CUDA_ARCH__", "__NVCC__", "__HIPCC__",
                                                     "__METAL_VERSION__"};
  return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); }) &&
         std::ranges::count(of_other_languages, name) == 0;
}

Token as_string(const Tokens& tokens) {
  std::ostringstream text;
  text << std::quoted(spelled(tokens));
  return {text.str()};
}

// On the stack of what is left to expand, it marks the end of a macro's body.
bool ends_body(const Token& token) { return token.text.empty(); }

}  // namespace

void Macros::define(const Tokens& tokens) {
  if (tokens.empty()) return;
  Macro macro{.is_defined = true, .branch = *open_branches_.rbegin()};
  auto at = tokens.begin() + 1;
  if (at != tokens.end() && *at == "(" && !at->follows_space) {
    auto& names = macro.parameters.emplace();
    for (; at != tokens.end() && *at != ")"; ++at) {
      if (at->is_name()) names.push_back(at->text);
      if (*at == "." && (at[-1] == "," || at[-1] == "(")) names.emplace_back("__VA_ARGS__");
    }
    if (at != tokens.end()) ++at;
  }
  macro.body.assign(at, tokens.end());
  histories_[tokens[0].text].push_back(std::move(macro));
}

void Macros::undefine(const std::string& name) {
  histories_[name].push_back({.branch = *open_branches_.rbegin()});
}

Macros::Candidates Macros::candidates_for(const std::string& name) const {
  Candidates found;
  if (const auto history = histories_.find(name); history != histories_.end()) {
    for (size_t count = history->second.size(); count > 0; --count) {
      const Macro* macro = &history->second[count - 1];
      if (macro->is_defined) found.macros.push_back(macro);
      found.may_be_undefined |= !macro->is_defined;
      if (open_branches_.contains(macro->branch)) return found;
    }
  }
  found.may_be_undefined = true;
  return found;
}

std::optional<bool> Macros::is_defined(const std::string& name) const {
  if (name == "__OPENCL_VERSION__") return true;
  const Candidates candidates = candidates_for(name);
  if (!candidates.may_be_undefined) return true;
  if (!candidates.macros.empty() || may_be_the_drivers(name)) return std::nullopt;
  return false;
}

void Macros::spend(const Tokens& tokens) {
  constexpr size_t most_bytes = size_t{512} << 20;
  for (const Token& token : tokens) spent_ += sizeof token + token.text.size();
  if (spent_ > most_bytes) throw TooComplex();
}

// The last argument takes all that are left over, as that of a variadic macro does.
std::optional<std::vector<Tokens>> Macros::take_arguments(Tokens& stack, size_t count) {
  const auto next = std::find_if_not(stack.rbegin(), stack.rend(), ends_body);
  if (next == stack.rend() || *next != "(") return std::nullopt;
  std::vector<Tokens> arguments(1);
  for (size_t depth = 0; !stack.empty();) {
    Token token = std::move(stack.back());
    stack.pop_back();
    if (ends_body(token)) {
      expanding_.pop_back();
    } else if (token == ")" && --depth == 0) {
      break;
    } else if (token == "," && depth == 1 && arguments.size() < count) {
      arguments.emplace_back();
    } else if (token != "(" || depth++ > 0) {
      arguments.back().push_back(std::move(token));
    }
  }
  arguments.resize(count);
  return arguments;
}

Tokens Macros::part_of_body(const Macro& macro, size_t at, const std::vector<Tokens>& arguments,
                            bool is_condition, size_t depth) {
  const Tokens& body = macro.body;
  if (!macro.parameters) return {body[at]};
  const size_t place = std::ranges::find(*macro.parameters, body[at].text) - macro.parameters->begin();
  if (place == arguments.size()) return {body[at]};
  if (at > 0 && body[at - 1] == "#") return {as_string(arguments[place])};
  const bool is_pasted = (at > 0 && body[at - 1] == "##") || (at + 1 < body.size() && body[at + 1] == "##");
  return is_pasted ? arguments[place] : expand(arguments[place], is_condition, depth + 1);
}

Tokens Macros::substitute(const Macro& macro, const std::vector<Tokens>& arguments, bool is_condition,
                          size_t depth) {
  const Tokens& body = macro.body;
  Tokens result;
  bool has_left_side = false;
  for (size_t at = 0; at < body.size(); ++at) {
    if (body[at] == "##" || (body[at] == "#" && macro.parameters)) continue;
    const bool is_pasted = at > 0 && body[at - 1] == "##";
    Tokens part = part_of_body(macro, at, arguments, is_condition, depth);
    spend(part);
    const bool joins = is_pasted && has_left_side && !part.empty() && result.back() != ",";
    has_left_side = !part.empty() || (is_pasted && has_left_side);
    if (!part.empty()) part[0].follows_space = body[at].follows_space;
    if (joins) result.back() = {result.back().text + part[0].text, result.back().follows_space};
    result.insert(result.end(), part.begin() + (joins ? 1 : 0), part.end());
  }
  return result;
}

// Nothing unless the name is a use of a macro, whose arguments it then takes from the stack.
std::optional<Tokens> Macros::replacement_of(const std::string& name, Tokens& stack, bool is_condition,
                                             size_t depth) {
  const auto [macros, may_be_undefined] = candidates_for(name);
  if (macros.empty()) return std::nullopt;
  const Macro& last = *macros[0];
  const bool is_ambiguous = std::any_of(macros.begin() + 1, macros.end(), [&](const Macro* other) {
    return other->parameters != last.parameters || spelled(other->body) != spelled(last.body);
  });
  if (is_ambiguous || (is_condition && may_be_undefined)) {
    Tokens body = {{std::string(unknown_token)}};
    for (const Macro* macro : macros) {
      if (!is_condition) std::ranges::copy_if(macro->body, std::back_inserter(body), &Token::is_name);
    }
    spend(body);
    return body;
  }
  const auto arguments =
      last.parameters ? take_arguments(stack, last.parameters->size()) : std::vector<Tokens>();
  return arguments ? std::optional(substitute(last, *arguments, is_condition, depth)) : std::nullopt;
}

Tokens Macros::expand(const Tokens& tokens, bool is_condition, size_t depth) {
  constexpr size_t deepest = 200;
  spend(tokens);
  Tokens result;
  for (Tokens stack(tokens.rbegin(), tokens.rend()); !stack.empty();) {
    if (depth + expanding_.size() > deepest) throw TooComplex();
    Token token = std::move(stack.back());
    stack.pop_back();
    if (ends_body(token)) {
      expanding_.pop_back();
      continue;
    }
    token.is_final |= std::ranges::count(expanding_, token.text) > 0;
    auto replaced = token.is_final ? std::nullopt : replacement_of(token.text, stack, is_condition, depth);
    if (!replaced) {
      result.push_back(std::move(token));
      continue;
    }
    Tokens& body = *replaced;
    if (!body.empty()) body[0].follows_space = token.follows_space;
    expanding_.push_back(token.text);
    stack.emplace_back();
    stack.insert(stack.end(), body.rbegin(), body.rend());
  }
  return result;
}

Tokens Macros::expanded_condition(const Tokens& tokens) {
  Tokens plain;
  for (size_t at = 0; at < tokens.size(); ++at) {
    plain.push_back(tokens[at]);
    if (tokens[at] != "defined" || at + 1 == tokens.size()) continue;
    const bool is_enclosed = tokens[at + 1] == "(" && at + 3 < tokens.size();
    const auto truth = is_defined(tokens[at + (is_enclosed ? 2 : 1)].text);
    plain.back().text = truth ? std::to_string(static_cast<int>(*truth)) : unknown_token;
    at += is_enclosed ? 3 : 1;
  }
  Tokens result = expand(plain, true, 0);
  for (Token& token : result) {
    if (token.is_name() && token != "defined" && !may_be_the_drivers(token.text))
      token.text = token == "true" ? "1" : "0";
  }
  return result;
}

}  // namespace ocltst::kernel_source
