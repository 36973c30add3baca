#include "snapshots.hpp"

#include <ranges>

namespace ocltst::replay {
namespace {

using capture::Moment;

std::optional<Held> held_at(const Script& script, Index position, Index object, bool is_after) {
  std::vector<const Snapshot*> layers;  // The latest first.
  for (Index at = position + 1; at-- > 0;) {
    for (const Snapshot& snapshot : std::views::reverse(script.steps[at].snapshots)) {
      const Moment moment = snapshot.extent.moment;
      if (snapshot.object != object || (at == position && !is_after && moment == Moment::left)) continue;
      if (moment == Moment::missed) return std::nullopt;
      layers.push_back(&snapshot);
      if (script.size_of(snapshot.data) < snapshot.extent.shape.size) continue;
      Held held{snapshot.extent, script.bytes_of(snapshot.data)};
      for (layers.pop_back(); !layers.empty(); layers.pop_back()) {
        const std::string part = script.bytes_of(layers.back()->data);
        held.bytes.replace(layers.back()->extent.offset, part.size(), part);
      }
      return held;
    }
  }
  return std::nullopt;
}

}  // namespace

bool has_outputs(const Script& script) {
  return std::ranges::any_of(script.steps, [](const Step& step) { return !step.snapshots.empty(); });
}

size_t count_missed_commands(const Script& script) {
  return std::ranges::count_if(script.steps, [](const Step& step) {
    return std::ranges::any_of(step.snapshots,
                               [](const Snapshot& one) { return one.extent.moment == Moment::missed; }) &&
           std::ranges::any_of(step.accesses, &Access::writes);
  });
}

std::optional<Held> held_before(const Script& script, Index position, Index object) {
  return held_at(script, position, object, false);
}

std::optional<Held> held_after(const Script& script, Index position, Index object) {
  return held_at(script, position, object, true);
}

std::vector<Index> objects_used_by(const Step& command) {
  std::vector<Index> objects;
  for (const Access& access : command.accesses) {
    if (std::ranges::count(objects, access.object) == 0) objects.push_back(access.object);
  }
  return objects;
}

}  // namespace ocltst::replay
