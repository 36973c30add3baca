// Gathers the edits of a draft, and says what each is worth.
#pragma once

#include <ocltst/reduce/draft/messages.hpp>

#include "tree.hpp"

namespace ocltst::reduce {

// Those that keep what the kernel computes. For a draft with errors, only what takes no understanding.
std::vector<Edit> tidying_edits(const Tree& tree);

// Each makes the draft smaller or plainer, so that no chain of them is endless. The greatest gain is first.
std::vector<Edit> list_edits(const Tree& tree, const EditorRequest& request);

}  // namespace ocltst::reduce
