// What running a piece of a draft may change.
#pragma once

#include "tree.hpp"

namespace ocltst::reduce {

// The name of the variable that `place` is, or is an element, a member or a lane of. Null behind a pointer.
const Node* variable_name_in(const Node& place);
// The same for what an assignment or an increment changes, as its declaration. Null if it is no function's
// own.
const Node* variable_written_by(const Node& write);
// Whether the expression is assigned to, or has its address taken, in whole or in part.
bool is_place(const Node& expression);
bool is_ever_changed(const Node& variable);

// Whether anything outside `node` could tell that it ran, other than by its value.
bool has_effect(const Node& node);

}  // namespace ocltst::reduce
