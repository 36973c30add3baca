#include "analysis.hpp"

#include <deque>
#include <map>

#include "recordings.hpp"

namespace ocltst::replay {
namespace {

class Analysis {
 public:
  explicit Analysis(Script& script) : script_(script), makers_(script.variables.size(), none) {}

  void add(Step& step) {
    add_makers(step);
    if (step.inside != none) need(step, script_.callbacks[step.inside].registration);
    if (step.kind == Step::Kind::await) need_releases(step);
    if (step.needs_no_map && (step.kind == Step::Kind::expect || step.leader == none)) {
      const bool stores = step.kind == Step::Kind::store;
      add_access(step, step.pointer.index, step.pointer.number, step.rows.width, !stores, stores);
    }
    if (step.kind != Step::Kind::call) return;
    follow_programs(step);
    follow_kernels(step);
    if (step.releases()) releases_[step.operands[0].index].push_back(step.origin);
    if (step.result != none && step.makes(api::Type::mem)) add_first_contents(step);
    if (step.function->is_command()) add_accesses(step);
    recordings_.add(step);
    pair_semaphores(step);
  }

 private:
  static void need(Step& step, Index other) {
    if (other < step.origin) step.needs.push_back(other);
  }

  // The first step that names a variable is the one that sets it.
  void add_makers(Step& step) {
    const auto wait_list = wait_list_position(step);
    step.for_each_variable([&](Index variable) {
      if (variable <= scratch_variable) return;
      if (makers_[variable] == none) makers_[variable] = step.origin;
      const api::Type type = script_.variables[variable].type;
      if (type != api::Type::sync_point && (!wait_list || type != api::Type::event))
        need(step, makers_[variable]);
    });
  }

  // A destructor's callback is due only after them.
  void need_releases(Step& step) {
    const Callback& callback = script_.callbacks[step.awaited_callback];
    if (!step.function->does(Effect::on_destruction)) return;
    for (const Index release : releases_[callback.subject]) need(step, release);
  }

  void follow_programs(Step& step) {
    if (step.releases() || step.retains()) return;
    step.for_each_variable([&](Index variable) {
      if (const auto build = builds_.find(variable); build != builds_.end()) need(step, build->second);
    });
    if ((step.does(Effect::builds) || step.does(Effect::configures)) &&
        step.function->parameters[0].type == api::Type::program)
      builds_[step.operands[0].index] = step.origin;
    if (step.does(Effect::finalizes)) builds_[step.operand(Part::command_buffer)->index] = step.origin;
  }

  // A wait without its signal never ends, and a second signal before a wait is not defined.
  void pair_semaphores(Step& step) {
    const bool signals = step.does(Effect::signals);
    if (!step.is_command() || (!signals && !step.does(Effect::awaits))) return;
    for (const Operand& semaphore : step.items_of(Part::objects)) {
      std::deque<Index>& unpaired = semaphores_[semaphore.index];
      if (unpaired.empty() || script_.steps[unpaired.front()].does(Effect::signals) == signals) {
        unpaired.push_back(step.origin);
        continue;
      }
      if (step.leader == none && unpaired.front() != step.origin) step.leader = unpaired.front();
      need(step, unpaired.front());
      unpaired.pop_front();
    }
  }

  void follow_kernels(Step& step) {
    if (step.has_failed && !step.enqueues()) return;
    const Operand* kernel = step.operand(Part::kernel);
    if (step.does(Effect::sets_argument)) {
      arguments_[kernel->index][step.number_of(Part::index)] = step.origin;
    } else if (step.does(Effect::sets_kernel_info)) {
      // A setting counts as an argument, at a place that none has.
      arguments_[kernel->index][~step.number_of(Part::question)] = step.origin;
    } else if (step.does(Effect::clones) && kernel) {
      arguments_[step.result] = arguments_[step.operands[0].index];
      for (const auto& [place, setter] : arguments_[step.result]) need(step, setter);
    } else if (step.does(Effect::launches)) {
      for (const auto& [place, setter] : arguments_[kernel->index]) {
        need(step, setter);
        const uint64_t argument = place;
        script_.steps[setter].for_each_variable(
            [&](Index variable) { add_argument(step, variable, argument); });
      }
    }
  }

  void add_argument(Step& launch, Index variable, uint64_t argument) {
    const bool writes = (script_.variables[variable].flags & CL_MEM_READ_ONLY) == 0;
    const size_t count = launch.accesses.size();
    add_access(launch, variable, 0, std::nullopt, true, writes);
    if (launch.accesses.size() > count) launch.accesses.back().argument = argument;
  }

  void add_first_contents(Step& step) {
    const Variable& made = script_.variables[step.result];
    if (made.parent == none && (made.flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR)) != 0)
      add_access(step, step.result, 0, made.size, false, true);
  }

  // Without a size, it is some part of the variable's memory.
  void add_access(Step& step, Index variable, uint64_t offset, std::optional<uint64_t> size, bool reads,
                  bool writes) {
    // A command that was refused still needs its inputs, since a correct driver may run it.
    writes &= !step.has_failed;
    if (script_.variables[variable].type == api::Type::device_address)
      variable = script_.variables[variable].parent;
    const Variable* object = &script_.variables[variable];
    if (object->type != api::Type::mem && object->type != api::Type::svm) return;
    Access access{variable, size ? offset : 0, size ? offset + *size : object->size, size.has_value(), reads,
                  writes};
    for (; object->parent != none; object = &script_.variables[access.root]) {
      access.root = object->parent;
      access.begin += object->offset;
      access.end += object->offset;
      // Pixels are not bytes.
      if (object->image_type != 0)
        access = {access.root, 0, script_.variables[access.root].size, false, reads, writes};
    }
    access.object = variable;
    step.accesses.push_back(access);
  }

  // The number of bytes, or for a whole image of pixels, that a command takes from a memory object.
  static std::optional<uint64_t> exact_size(const Step& step, const api::Access& access,
                                            const Variable& object) {
    if (!access.size) return std::nullopt;
    const auto& parameters = step.function->parameters;
    const Operand& size = step.operands[*access.size];
    if (!parameters[*access.size].is_array()) {
      const bool counts_bytes =
          object.image_type == 0 && !access.image && !(access.at && parameters[*access.at].is_array());
      return counts_bytes ? std::optional(size.number) : std::nullopt;
    }
    uint64_t count = 1;
    for (const Operand& extent : size.items) count *= extent.number;
    return object.image_type != 0 && count == object.size ? std::optional(count) : std::nullopt;
  }

  void add_accesses(Step& step) {
    if (step.does(Effect::unmaps)) {
      if (step.leader != none) step.accesses = script_.steps[step.leader].accesses;
      for (Access& access : step.accesses) access.reads = false;
      return;
    }
    for (const api::Access& access : step.function->effects.accesses) {
      const Operand& operand = step.operands[access.position];
      const auto [reads, writes] = direction_of(step, access);
      for (const Operand& item : operand.items) {
        if (item.kind == Operand::Kind::variable)
          add_access(step, item.index, 0, std::nullopt, reads, writes);
      }
      if (operand.kind != Operand::Kind::variable) continue;
      add_access(step, operand.index, operand.number + (access.at ? step.operands[*access.at].number : 0),
                 exact_size(step, access, script_.variables[operand.index]), reads, writes);
    }
  }

  static std::pair<bool, bool> direction_of(const Step& step, const api::Access& access) {
    if (!step.does(Effect::maps)) return {access.reads, access.writes};
    const api::Word flags = step.number_of(Part::flags);
    return {flags == 0 || (flags & CL_MAP_READ) != 0, flags != CL_MAP_READ};
  }

  Script& script_;
  std::vector<Index> makers_;                             // By variable.
  std::map<Index, Index> builds_;                         // By program or command buffer.
  std::map<Index, std::map<uint64_t, Index>> arguments_;  // By kernel, then by place: the step that set it.
  std::map<Index, std::vector<Index>> releases_;
  std::map<Index, std::deque<Index>> semaphores_;  // Of each, the signals or the waits that have no partner.
  Recordings recordings_{std::bind_front(&Analysis::add_argument, this)};
};

}  // namespace

std::optional<size_t> wait_list_position(const Step& step) {
  if (step.kind != Step::Kind::call) return std::nullopt;
  return step.function->position_of(Part::wait_list);
}

void analyse(Script& script) {
  Analysis analysis(script);
  for (Step& step : script.steps) analysis.add(step);
}

}  // namespace ocltst::replay
