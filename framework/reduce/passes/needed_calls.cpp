// Many failures need no more than their own call does, and hardly any needs what comes after it.
#include "passes.hpp"

namespace ocltst::reduce {

void keep_what_the_call_needs(Search& search) {
  const replay::Candidate whole = search.current();
  replay::Candidate needed = whole;
  needed.selection = search.required();
  replay::Candidate until_failure = whole;
  for (const replay::Step& step : search.script().steps) {
    if (step.origin > search.failing() && step.inside == replay::none && !search.required()[step.origin])
      until_failure.selection[step.origin] = false;
  }
  if (!search.offer({needed, until_failure})) search.offer({whole});
}

}  // namespace ocltst::reduce
