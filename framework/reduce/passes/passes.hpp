// The kinds of change that `reduce` tries, one a file.
#pragma once

#include <ocltst/reduce/search.hpp>

namespace ocltst::reduce {

// Offers the search changed copies of its current candidate, until it has no more.
using Pass = void(Search& search);

Pass keep_what_the_call_needs;
Pass give_up_threads;
Pass repeat_inputs;

}  // namespace ocltst::reduce
