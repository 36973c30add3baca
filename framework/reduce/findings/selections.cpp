#include "selections.hpp"

#include <set>

#include <ocltst/replay/script/kernels.hpp>

namespace ocltst::findings {

using api::Effect;
using replay::Index;
using replay::none;
using replay::Selection;
using replay::Step;

Selections::Selections(const replay::Script& script, Index failing)
    : script_(script), failing_(failing), selector_(script) {}

Selection Selections::without_retains(Selection selection) const {
  const replay::Operand* question = script_.steps[failing_].operand(api::Part::question);
  if (question && question->spelling && std::string_view(question->spelling).ends_with("REFERENCE_COUNT"))
    return selection;
  for (const Step& step : script_.steps) {
    if (step.retains() && step.origin != failing_) selection[step.origin] = false;
  }
  return selection;
}

Selection Selections::needs() const { return selector_.needed_by(failing_); }

Selection Selections::writes() const {
  const auto keeps_more_state = [&](const Step& step) {
    return replay::may_make_variables(script_, step) || step.does(Effect::runs_recorded) ||
           step.does(Effect::sets_kernel_info) || step.does(Effect::makes_gate);
  };
  if (std::ranges::any_of(script_.steps, keeps_more_state)) return causes();
  const replay::Selector of_objects(script_, replay::Selector::Needs::of_objects);
  Selection kept = of_objects.needed_by(failing_);
  std::set<Index> live;
  for (Index index = failing_ + 1; index-- > 0;) {
    const Step& step = script_.steps[index];
    const bool writes_what_is_live = std::ranges::any_of(step.accesses, [&](const replay::Access& access) {
      return access.writes && live.contains(access.root);
    });
    if (!kept[index] && !writes_what_is_live) continue;
    kept[index] = true;
    for (const replay::Access& access : step.accesses) {
      if (access.reads) live.insert(access.root);
    }
  }
  return selector_.with_needs(std::move(kept));
}

Selection Selections::causes() const { return without_retains(selector_.causes_of(failing_)); }

Selection Selections::causes_with_last_command() const {
  Selection both = causes();
  for (Index index = failing_; index-- > 0;) {
    if (!script_.steps[index].is_command()) continue;
    const Selection of_command = selector_.causes_of(index);
    for (Index other = 0; other < both.size(); ++other) both[other] = both[other] || of_command[other];
    break;
  }
  return without_retains(std::move(both));
}

Selection Selections::deeds() const {
  Selection kept = whole();
  for (const Step& step : script_.steps) {
    // A poll that saw a command complete stands for a wait.
    if ((step.does(Effect::queries) || step.does(Effect::discovers)) && step.awaited_command == none)
      kept[step.origin] = step.origin == failing_;
  }
  return without_retains(selector_.with_needs(std::move(kept)));
}

Selection Selections::whole() const {
  Selection kept(script_.steps.size());
  std::fill_n(kept.begin(), failing_ + 1, true);
  // The calls of a callback that came during the failing one.
  for (Index index = failing_ + 1; index < kept.size() && script_.steps[index].inside != none; ++index)
    kept[index] = true;
  return selector_.with_needs(std::move(kept));
}

std::optional<Selection> Selections::closed(Selection wanted) const {
  auto kept = selector_.closed(std::move(wanted));
  if (!kept || !(*kept)[failing_]) return std::nullopt;
  // A step inside a callback comes only if the later ones bring that about.
  if (script_.steps[failing_].inside != none) return kept;
  for (const Step& step : script_.steps) {
    if (step.origin > failing_ && step.inside == none) (*kept)[step.origin] = false;
  }
  return kept;
}

}  // namespace ocltst::findings
