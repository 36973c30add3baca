#include "selection.hpp"

#include <map>
#include <ranges>

namespace ocltst::replay {
namespace {

// The steps that have given one memory object its contents: the last for each range.
class Contents {
 public:
  // The latest write that covers the access, or else all that touch it. Says whether one covers it.
  bool add_needs(const Access& access, std::vector<Index>& needs) const {
    std::vector<Index> touching;
    for (const auto& [written, step] : std::views::reverse(writes_)) {
      if (written.is_exact && written.begin <= access.begin && written.end >= access.end) {
        needs.push_back(step);
        return true;
      }
      if (written.begin < access.end && written.end > access.begin) touching.push_back(step);
    }
    needs.insert(needs.end(), touching.begin(), touching.end());
    return false;
  }

  void add_write(const Access& access, Index step) {
    if (access.is_exact) {
      std::erase_if(writes_, [&](const auto& write) {
        return write.first.begin >= access.begin && write.first.end <= access.end;
      });
    }
    writes_.emplace_back(access, step);
  }

  bool covers(const Access& access) const {
    std::vector<Index> unused;
    return add_needs(access, unused);
  }

 private:
  std::vector<std::pair<Access, Index>> writes_;
};

// What the calls that are kept have made, and the references that went with those that are not.
class KeptObjects {
 public:
  explicit KeptObjects(size_t variables) : is_set_(variables) {}

  // For each call in turn.
  bool keeps(const Step& call, bool is_wanted) {
    bool is_kept = is_wanted && has_event_to_wait_for(call);
    if (call.retains() && !is_kept) ++missing_references_[call.operands[0].index];
    if (call.releases() && missing_references_[call.operands[0].index] > 0) {
      --missing_references_[call.operands[0].index];
      is_kept = false;
    }
    if (call.result != none) is_set_[call.result] = is_kept;
    for (const Operand& operand : call.operands) {
      if (operand.kind == Operand::Kind::output) is_set_[operand.index] = is_kept;
    }
    return is_kept;
  }

 private:
  // Only for the list of a command is an empty one allowed.
  bool has_event_to_wait_for(const Step& call) const {
    const Operand* events = call.operand("event_list");
    return !events || events->items.empty() || std::ranges::any_of(events->items, [&](const Operand& event) {
      return event.index == none || is_set_[event.index];
    });
  }

  std::vector<bool> is_set_;
  std::map<Index, size_t> missing_references_;
};

// Whether the step writes what the host gave it, so that needing it brings in no other command.
bool is_from_host(const Step& step) { return std::ranges::none_of(step.accesses, &Access::reads); }

}  // namespace

Selector::Selector(const Script& script) : script_(script) {
  for (const Step& step : script.steps) needs_.push_back(step.needs);
  add_needs_of_memory();
}

// A step that reads needs the memory to have been written, but not every write since: most of those do not
// matter to a failure. What a kernel writes is not known, so the first that is given memory counts as writing
// all of it.
void Selector::add_needs_of_memory() {
  std::map<Index, Contents> all;
  for (const Step& step : script_.steps) {
    if (step.leader != none) continue;
    for (const Access& access : step.accesses) {
      if (access.reads) all[access.root].add_needs(access, needs_[step.origin]);
    }
    for (Access access : step.accesses) {
      if (!access.writes) continue;
      Contents& contents = all[access.root];
      const bool renews = is_from_host(step) && access.is_exact &&
                          access.end - access.begin == script_.variables[access.root].size;
      if (!renews && contents.covers(access)) continue;
      access.is_exact |= step.operand("kernel") != nullptr;
      contents.add_write(access, step.origin);
    }
  }
}

Selection Selector::needed_by(Index step) const {
  Selection needed(script_.steps.size());
  if (step == none) return needed;
  needed[step] = true;
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    const auto add = [&](Index other) {
      has_grown |= !needed[other];
      needed[other] = true;
    };
    for (Index index = needed.size(); index-- > 0;) {
      const Step& one = script_.steps[index];
      if (one.leader != none && needed[one.leader] && one.kind == Step::Kind::call) add(index);
      if (!needed[index]) continue;
      if (one.leader != none) add(one.leader);
      std::ranges::for_each(needs_[index], add);
    }
  }
  return needed;
}

std::optional<Selection> Selector::closed(Selection wanted) const {
  KeptObjects objects(script_.variables.size());
  for (const Step& step : script_.steps) {
    const bool is_wanted = wanted[step.leader != none ? step.leader : step.origin];
    bool is_kept =
        is_wanted && std::ranges::all_of(needs_[step.origin], [&](Index other) { return wanted[other]; });
    if (step.kind == Step::Kind::call) {
      if (step.leader != none && is_wanted && !is_kept) return std::nullopt;
      is_kept = objects.keeps(step, is_kept);
    }
    wanted[step.origin] = is_kept;
  }
  return wanted;
}

}  // namespace ocltst::replay
