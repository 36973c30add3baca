// The macros of one build. Which ones the driver defines is not known, so neither is which branch of some
// #if it takes. A definition in such a branch is certain within it, and only possible after it.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "tokens.hpp"

namespace ocltst::kernel_source {

class Macros {
 public:
  // Each takes what follows the directive's name.
  void define(const Tokens& tokens);
  void undefine(const std::string& name);

  void enter_uncertain_branch() { open_branches_.insert(++branch_count_); }
  void leave_uncertain_branch() { open_branches_.erase(std::prev(open_branches_.end())); }

  // Nothing if that depends on the driver.
  std::optional<bool> is_defined(const std::string& name) const;
  bool was_ever_named(const std::string& name) const { return histories_.contains(name); }

  // A macro with several possible bodies gives an unknown token, and then the names in all of them. Both
  // throw TooComplex.
  Tokens expanded(const Tokens& tokens) { return expand(tokens, false, 0); }
  // Any macro that is not certain gives an unknown token, and a name that is no macro gives 0.
  Tokens expanded_condition(const Tokens& tokens);

 private:
  struct Macro {
    bool is_defined = false;
    std::optional<std::vector<std::string>> parameters;
    Tokens body;
    size_t branch = 0;
  };

  struct Candidates {
    std::vector<const Macro*> macros;
    bool may_be_undefined = false;
  };

  Candidates candidates_for(const std::string& name) const;
  Tokens expand(const Tokens& tokens, bool is_condition, size_t depth);
  std::optional<std::vector<Tokens>> take_arguments(Tokens& stack, size_t count);
  Tokens substitute(const Macro& macro, const std::vector<Tokens>& arguments, bool is_condition,
                    size_t depth);
  Tokens part_of_body(const Macro& macro, size_t at, const std::vector<Tokens>& arguments, bool is_condition,
                      size_t depth);
  std::optional<Tokens> replacement_of(const std::string& name, Tokens& stack, bool is_condition,
                                       size_t depth);
  void spend(const Tokens& tokens);

  std::map<std::string, std::vector<Macro>> histories_;
  std::set<size_t> open_branches_ = {0};
  size_t branch_count_ = 0;
  std::vector<std::string> expanding_;
  size_t spent_ = 0;
};

}  // namespace ocltst::kernel_source
