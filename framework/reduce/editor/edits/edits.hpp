// Each file here finds one kind of edit. None has to be sure that its edits compile.
#pragma once

#include <map>

#include "../tree.hpp"

namespace ocltst::reduce {

struct Offers {
  const Tree& tree;
  const std::map<uint32_t, std::vector<std::string>>& values;  // As EditorRequest has them.
  std::vector<Edit> edits;

  // `kind` and the token at `anchor` tell it from any other. `worth` is its gain beyond the tokens that it
  // saves.
  void add(std::string_view kind, uint32_t anchor, double risk, std::vector<Splice> splices,
           double worth = 0);
};

using Finder = void(Offers& offers);

// These keep what the kernel computes.
Finder drop_unreached, drop_dead_statements, drop_dead_variables, drop_unused_parameters, fold_constants,
    drop_punctuation, initialise_vectors;
// These need not.
Finder cut_statements, cut_expressions, cut_declarations, inline_variables, inline_functions, simplify_types;

// The risk of an edit that only a compiler's bug can tell from no edit.
inline constexpr double harmless = 0.03;

// As a literal of the scalar or vector type.
Tokens constant_of(const ValueType& type, int64_t value);

}  // namespace ocltst::reduce
