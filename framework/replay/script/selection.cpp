#include "selection.hpp"

#include <map>
#include <set>

#include "recordings.hpp"

namespace ocltst::replay {
namespace {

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
    const Operand* events = call.operand(Part::wait_list);
    return !events || call.operand(Part::event) || events->items.empty() ||
           std::ranges::any_of(events->items, [&](const Operand& event) {
             return event.index == none || is_set_[event.index];
           });
  }

  std::vector<bool> is_set_;
  std::map<Index, size_t> missing_references_;
};

// Whether the step writes what the host gave it, so that needing it brings in no other command.
bool is_from_host(const Step& step) { return std::ranges::none_of(step.accesses, &Access::reads); }

std::map<Index, Index> programs_of_kernels(const Script& script) {
  std::map<Index, Index> programs;
  for (const Step& step : script.steps) {
    if (step.result == none || script.variables[step.result].type != api::Type::kernel) continue;
    const Index from = step.operands[0].index;
    programs[step.result] = programs.contains(from) ? programs[from] : from;
  }
  return programs;
}

// The objects and memory that a step has to do with. Launches share the variables of their program.
std::vector<Index> subjects_of(const Script& script, const std::map<Index, Index>& programs,
                               const Step& step) {
  std::vector<Index> subjects;
  step.for_each_variable([&](Index variable) {
    const api::Type type = script.variables[variable].type;
    if (variable > scratch_variable && type != api::Type::context && type != api::Type::queue)
      subjects.push_back(variable);
    if (step.function->is_command() && programs.contains(variable)) subjects.push_back(programs.at(variable));
  });
  for (const Access& access : step.accesses) subjects.push_back(access.root);
  return subjects;
}

bool may_change(const Step& step, const Variable& subject) {
  if (step.kind == Step::Kind::store && step.needs_no_map) return true;
  if (step.kind != Step::Kind::call || step.function->does(api::Effect::queries)) return false;
  const bool only_reads = !step.accesses.empty() && std::ranges::none_of(step.accesses, &Access::writes) &&
                          step.result == none && !step.does(Effect::launches) &&
                          !step.does(Effect::runs_recorded);
  return !only_reads || subject.type != api::Type::mem;
}

}  // namespace

Selector::Selector(const Script& script, Needs needs) : script_(script) {
  for (const Step& step : script.steps) needs_.push_back(step.needs);
  if (needs == Needs::also_of_contents) add_needs_of_memory();
}

// A step that reads needs the memory to have been written, but not every write since: most of those do not
// matter to a failure. What a kernel writes is not known, so the first that is given memory counts as writing
// all of it.
void Selector::add_needs_of_memory() {
  Memory memory;
  const auto add = [&](const Step& step, const Step& command) {
    add_reads(memory, step, command);
    add_writes(memory, step, command);
  };
  for (const Step& step : script_.steps) {
    if (step.leader == none && !step.does(Effect::runs_recorded)) add(step, step);
    for (const Step& command : commands_run_by(script_, step)) add(step, command);
  }
}

void Selector::add_reads(Memory& memory, const Step& step, const Step& command) {
  auto& [all, histories] = memory;
  for (const Access& access : command.accesses) {
    if (!access.reads) continue;
    const auto writers = all[access.root].writers_of(access);
    for (const Index writer : writers ? *writers : std::vector{histories.at(access.root)}) {
      if (writer < script_.steps.size() || needs_[writer].front() != step.origin) {
        needs_[step.origin].push_back(writer);
      } else if (needs_[writer][1] < command.origin) {
        needs_[command.origin].push_back(needs_[writer][1]);
      }
    }
  }
}

void Selector::add_writes(Memory& memory, const Step& step, const Step& command) {
  auto& [all, histories] = memory;
  for (Access access : command.accesses) {
    if (!access.writes) continue;
    Contents& contents = all[access.root];
    const bool renews = is_from_host(command) && access.is_exact &&
                        access.end - access.begin == script_.variables[access.root].size;
    if (!renews && contents.cover_of(access) != none) continue;
    access.is_exact |= command.does(Effect::launches);
    std::vector<Index> both = {step.origin, command.origin};
    if (&command != &step) needs_.push_back(both);
    contents.add_write(access, &command != &step ? needs_.size() - 1 : step.origin);
    if (histories.contains(access.root)) both.push_back(histories[access.root]);
    needs_.push_back(std::move(both));
    histories[access.root] = needs_.size() - 1;
  }
}

Selection Selector::needed_by(Index step) const {
  Selection needed(needs_.size());
  if (step != none) needed[step] = true;
  return with_needs(std::move(needed));
}

Selection Selector::causes_of(Index step) const {
  const std::map<Index, Index> programs = programs_of_kernels(script_);
  Selection causes = needed_by(step);
  std::set<Index> live;
  for (Index index = step + 1; index-- > 0;) {
    const Step& one = script_.steps[index];
    const std::vector<Index> subjects = subjects_of(script_, programs, one);
    const bool changes_what_is_live = std::ranges::any_of(subjects, [&](Index subject) {
      return live.contains(subject) && may_change(one, script_.variables[subject]);
    });
    if (!causes[index] && !changes_what_is_live) continue;
    causes[index] = true;
    if (one.leader != none) causes[one.leader] = true;
    live.insert(subjects.begin(), subjects.end());
  }
  return with_needs(std::move(causes));
}

Selection Selector::with_needs(Selection needed) const {
  needed.resize(needs_.size());
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    const auto add = [&](Index other) {
      has_grown |= !needed[other];
      needed[other] = true;
    };
    for (Index index = needed.size(); index-- > 0;) {
      const Index leader = index < script_.steps.size() ? script_.steps[index].leader : none;
      if (leader != none && needed[leader] && script_.steps[index].kind == Step::Kind::call) add(index);
      if (!needed[index]) continue;
      if (leader != none) add(leader);
      std::ranges::for_each(needs_[index], add);
    }
  }
  needed.resize(script_.steps.size());
  return needed;
}

std::optional<Selection> Selector::closed(Selection wanted) const {
  KeptObjects objects(script_.variables.size());
  const auto has_its_needs = [&](Index index) {
    return std::ranges::all_of(needs_[index], [&](Index other) { return wanted[other]; });
  };
  wanted.resize(needs_.size());
  for (Index history = script_.steps.size(); const Step& step : script_.steps) {
    const bool is_wanted = wanted[step.leader != none ? step.leader : step.origin];
    bool is_kept = is_wanted && has_its_needs(step.origin);
    if (step.kind == Step::Kind::call) {
      if (step.leader != none && is_wanted && !is_kept) return std::nullopt;
      is_kept = objects.keeps(step, is_kept);
    }
    wanted[step.origin] = is_kept;
    for (; history < needs_.size() && needs_[history].front() == step.origin; ++history)
      wanted[history] = has_its_needs(history);
  }
  wanted.resize(script_.steps.size());
  return wanted;
}

}  // namespace ocltst::replay
