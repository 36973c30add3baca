// The tokens that each declaration takes up, which is more than clang says.
#pragma once

#include <set>

#include "tree.hpp"

namespace ocltst::reduce {

// What stands outside any function, up to its semicolon or the end of its body.
struct Definition {
  Range range;
  std::set<std::string> names;
  const Node* last = nullptr;
};

std::vector<Definition> definitions_in(const Tree& tree);

// Of `const int *a = 0, b;` the type is `const int`, and the declarators are `*a = 0` and `b`.
struct Declarators {
  Range type;
  std::vector<Range> each;  // For each variable.
};

Declarators declarators_of(const Tree& tree, const Node& statement);

// Takes some of the items out of a list, with their commas.
std::vector<Splice> without_items(const std::vector<Range>& items, const std::vector<bool>& goes);
// The same for the variables of a statement. It goes with the last of them.
std::vector<Splice> without_variables(const Tree& tree, const Node& statement,
                                      const std::set<const Node*>& gone);
// Leaves a semicolon where there must be a statement.
Splice without_statement(const Node& statement);
// Leaves only `inner`, with tokens before and after it.
std::vector<Splice> down_to(const Tree& tree, Range outer, Range inner, Tokens before = {},
                            Tokens after = {});

// Between the parentheses that open at `opening`.
std::vector<Range> items_between(const Tree& tree, uint32_t opening);

Tokens joined(std::initializer_list<Tokens> parts);

}  // namespace ocltst::reduce
