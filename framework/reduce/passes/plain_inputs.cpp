// Data from the host is replaced by its start, repeated, which takes two lines of C.
#include <set>

#include "passes.hpp"

namespace ocltst::reduce {
namespace {

using replay::Index;

// It keeps numbers whole, and no power of two is a multiple of it, so a wrong offset still shows.
constexpr size_t period = 40;

std::set<Index> inputs_of(const replay::Script& script, const replay::Selection& selection) {
  std::set<Index> inputs;
  for (const replay::Step& step : script.steps) {
    if (!selection[step.origin]) continue;
    if (step.kind == replay::Step::Kind::store) inputs.insert(step.data);
    step.for_each_variable([&](Index variable) { inputs.insert(script.variables[variable].contents); });
  }
  inputs.erase(replay::none);
  return inputs;
}

}  // namespace

void repeat_inputs(Search& search) {
  const replay::Script& script = search.script();
  replay::Candidate plainer = search.current();
  if (!search.best() || !search.failure().may_change_inputs(plainer.selection)) return;
  for (const Index input : inputs_of(script, plainer.selection)) {
    if (script.size_of(input) > period && script.size_of(input) <= replay::most_bytes_in_c)
      plainer.patches.push_back(replay::other_data(input, script.bytes_of(input).substr(0, period)));
  }
  if (plainer.patches.size() > search.current().patches.size()) search.offer({plainer});
}

}  // namespace ocltst::reduce
