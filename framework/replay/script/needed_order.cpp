// Each object, and each object's memory, is like a lock for readers and writers, which steps take in the
// recorded order. A command uses memory until it is complete, so the step by which the host knew that takes
// the lock once more.
#include "needed_order.hpp"

#include <set>

#include "command_order.hpp"
#include "kernels.hpp"

namespace ocltst::replay {
namespace {

using api::Type;

class OrderFinder {
 public:
  explicit OrderFinder(const Script& script)
      : script_(script),
        commands_(script.variables),
        before_(script.steps.size()),
        memory_uses_(script.steps.size()) {}

  Predecessors run() {
    const auto count = static_cast<Index>(script_.steps.size());
    for (Index place = 0; place < count; ++place) survey(place);
    for (Index place = 0; place < count; ++place) secure_completion(place);
    // No command may be at work when the process ends.
    for (const auto& [thread_and_queue, command] : last_commands_) keep_known_complete(command);
    for (Index place = 0; place < count; ++place) {
      order_by_fences(place);
      order_by_objects(place);
      order_by_queue(place);
      order_by_memory(place);
    }
    return std::move(before_);
  }

 private:
  struct Lock {
    Index writer = none;
    std::vector<Index> readers;  // Since then.
  };

  Type type_of(Index variable) const { return script_.variables[variable].type; }
  Index queue_of(Index place) const { return script_.steps[place].queue(); }

  Index root_of(Index variable) const {
    while (script_.variables[variable].parent != none) variable = script_.variables[variable].parent;
    return variable;
  }

  void follow(Index place, Index other) {
    if (other < place && script_.steps[other].inside == none) before_[place].push_back(other);
  }

  void take(Lock& lock, Index place, bool writes) {
    follow(place, lock.writer);
    if (!writes) return lock.readers.push_back(place);
    for (const Index reader : lock.readers) follow(place, reader);
    lock = {place};
  }

  void survey(Index place) {
    const Step& step = script_.steps[place];
    commands_.add(step);
    places_.try_emplace(step.origin, place);
    callbacks_with_steps_.insert(step.inside);
    follow_programs(step);
    find_memory_uses(place);
    if (!step.is_command()) return;
    last_commands_[{step.thread, queue_of(place)}] = place;
    for (const auto& [root, writes] : memory_uses_[place]) queues_by_memory_[root].insert(queue_of(place));
  }

  void follow_programs(const Step& step) {
    if (step.kind != Step::Kind::call || step.operands.empty()) return;
    const Index first = step.operands[0].index;
    if (may_make_variables(script_, step))
      stateful_programs_.insert(step.result == none ? first : step.result);
    step.for_each_variable([&](Index variable) {
      if (type_of(variable) == Type::svm) allocations_.insert(variable);
      if (type_of(variable) == Type::kernel)
        programs_.try_emplace(variable, programs_.contains(first) ? programs_.at(first) : first);
    });
    if (step.does(Effect::sets_kernel_info)) programs_that_roam_.insert(program_of(first));
  }

  Index program_of(Index kernel) const { return programs_.contains(kernel) ? programs_.at(kernel) : none; }

  // The state behind an extension's handle, such as a semaphore, counts as memory.
  void find_memory_uses(Index place) {
    const Step& step = script_.steps[place];
    std::map<Index, bool>& uses = memory_uses_[place];
    for (const Access& access : step.accesses) uses[access.root] |= access.writes;
    for (const Index block : step.last_uses) uses[block] = true;
    if (step.does(Effect::launches) || step.does(Effect::runs_recorded)) add_hidden_uses(step, uses);
    if (step.does(Effect::sets_argument)) return;
    step.for_each_variable([&](Index variable) {
      const Type type = type_of(variable);
      const bool is_memory = type == Type::mem ? step.is_command()
                                               : type == Type::svm || type == Type::host ||
                                                     type == Type::mapped || type == Type::handle;
      if (is_memory && variable != scratch_variable) uses.try_emplace(root_of(variable), true);
    });
  }

  // A kernel may keep values in its program, and follow pointers that are not its arguments.
  void add_hidden_uses(const Step& step, std::map<Index, bool>& uses) const {
    const Index launched = step.operand(Part::kernel) ? program_of(step.operand(Part::kernel)->index) : none;
    const auto may_run = [&](Index program) { return launched == none || program == launched; };
    for (const Index program : stateful_programs_) {
      if (may_run(program)) uses[program] = true;
    }
    if (std::ranges::none_of(programs_that_roam_, may_run)) return;
    for (const Index allocation : allocations_) uses[allocation] = true;
  }

  // Whatever told the host that the command was complete must still do so.
  void keep_known_complete(Index command) {
    const Index wait = commands_.completed_at(command);
    if (wait == command) return;
    if (wait != none && queue_of(wait) == queue_of(command)) return follow(wait, command);
    if (wait == none || std::ranges::count(awaited_commands(wait), command) == 0)
      leaders_of_queues_.insert(command);
  }

  std::vector<Index> awaited_commands(Index place) const {
    std::vector<Index> commands;
    for (const Operand& event : script_.steps[place].items_of(Part::wait_list))
      commands.push_back(commands_.maker_of(event.index));
    return commands;
  }

  void secure_completion(Index place) {
    const Step& step = script_.steps[place];
    if (const auto awaited = places_.find(step.awaited_command); awaited != places_.end()) {
      keep_known_complete(awaited->second);
      follow(place, commands_.completed_at(awaited->second));
    }
    // Another queue, or a callback, may depend on a later flush.
    if (step.kind == Step::Kind::await)
      leaders_of_queues_.insert(commands_.maker_of(script_.callbacks[step.awaited_callback].subject));
    if (!step.is_command()) return;
    for (const Index command : awaited_commands(place)) {
      if (command != none && queue_of(command) != queue_of(place)) leaders_of_queues_.insert(command);
    }
    const Index wait = commands_.completed_at(place);
    for (const auto& [root, writes] : memory_uses_[place]) {
      const size_t queues = queues_by_memory_[root].size();
      if (queues == 1 && type_of(root) == Type::mem && is_in_order(queue_of(place))) continue;
      if (queues > 1) leaders_of_queues_.insert(place);
      keep_known_complete(place);
      if (wait != none && wait != place) completed_uses_[wait].emplace_back(root, writes);
    }
  }

  bool is_in_order(Index queue) const {
    return queue != none && (script_.variables[queue].flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
  }

  // Whether it may depend on anything, or anything on it.
  bool is_fence(const Step& step) const {
    const bool makes_device_queue = step.result != none && type_of(step.result) == Type::queue &&
                                    (script_.variables[step.result].flags & CL_QUEUE_ON_DEVICE) != 0;
    return step.has_failed || step.kind == Step::Kind::await || step.does(Effect::opens_gate) ||
           step.does(Effect::configures) || step.does(Effect::drains) || makes_device_queue;
  }

  // The calls of a callback may come at any time until it is awaited, so all keep their order meanwhile.
  void order_by_fences(Index place) {
    const Step& step = script_.steps[place];
    for (const Operand& operand : step.operands) {
      if (operand.kind == Operand::Kind::callback && callbacks_with_steps_.contains(operand.index))
        open_callbacks_.insert(operand.index);
    }
    if (step.inside != none) return;
    take(everything_, place, is_fence(step) || !open_callbacks_.empty());
    if (step.kind == Step::Kind::await) open_callbacks_.erase(step.awaited_callback);
  }

  void use(Index variable, Index place, bool changes) {
    if (variable <= scratch_variable) return;
    const auto [entry, is_made] = objects_.try_emplace(variable);
    take(entry->second, place, changes || is_made);
    const Index whole =
        programs_.contains(variable) ? programs_.at(variable) : script_.variables[variable].parent;
    if (whole != none) use(whole, place, false);
  }

  // A release that answers a retain cannot be the last, and needs no more than that retain.
  bool may_destroy(Index place, Index object) {
    std::vector<Index>& retains = retains_[object];
    if (retains.empty()) return true;
    const auto own = std::find_if(retains.rbegin(), retains.rend(), [&](Index retain) {
      return script_.steps[retain].thread == script_.steps[place].thread;
    });
    const auto answered = std::prev(own != retains.rend() ? own.base() : retains.end());
    follow(place, *answered);
    retains.erase(answered);
    return false;
  }

  void order_by_objects(Index place) {
    const Step& step = script_.steps[place];
    if (const auto leader = places_.find(step.leader); leader != places_.end()) follow(place, leader->second);
    const Index first = step.operands.empty() ? none : step.operands[0].index;
    if (step.retains()) retains_[first].push_back(place);
    const bool changes_first =
        step.releases() ? may_destroy(place, first)
                        : step.does(Effect::sets_argument) || step.does(Effect::sets_kernel_info) ||
                              step.does(Effect::clones) || (step.does(Effect::builds) && step.result == none);
    step.for_each_variable([&](Index variable) {
      const bool may_free =
          type_of(variable) == Type::svm && step.accesses.empty() && !step.does(Effect::sets_argument);
      use(variable, place, (variable == first && changes_first) || may_free);
    });
    // A launch uses what its kernel's arguments name.
    for (const Index origin : step.needs) {
      const auto needed = places_.find(origin);
      if (needed == places_.end()) continue;
      follow(place, needed->second);
      if (const Step& setter = script_.steps[needed->second]; setter.does(Effect::sets_argument))
        setter.for_each_variable([&](Index variable) { use(variable, place, false); });
    }
  }

  void order_by_memory(Index place) {
    if (const auto completed = completed_uses_.extract(place)) {
      for (const auto& [root, writes] : completed.mapped()) take(memories_[root], place, writes);
    }
    for (const auto& [root, writes] : memory_uses_[place]) take(memories_[root], place, writes);
  }

  // Plain commands may pass each other. One that can hold its queue back, or gather it, may not.
  void order_by_queue(Index place) {
    const Step& step = script_.steps[place];
    const Index queue = queue_of(place);
    if (queue == none) return;
    const bool waits_for_elsewhere = std::ranges::any_of(awaited_commands(place), [&](Index command) {
      return command == none || queue_of(command) != queue || !is_in_order(queue);
    });
    take(queues_[queue], place,
         waits_for_elsewhere || step.does(Effect::marker) || step.does(Effect::barrier) ||
             step.does(Effect::awaits) || step.does(Effect::signals) || leaders_of_queues_.contains(place));
  }

  const Script& script_;
  CommandOrder commands_;
  Predecessors before_;
  std::map<Index, Index> places_;  // By origin.

  std::map<Index, Index> programs_;  // By kernel.
  std::set<Index> stateful_programs_;
  std::set<Index> programs_that_roam_;
  std::set<Index> allocations_;

  std::vector<std::map<Index, bool>> memory_uses_;  // By step, then by root: whether it writes.
  std::map<Index, std::vector<std::pair<Index, bool>>> completed_uses_;  // By the step that tells of them.
  std::map<Index, std::set<Index>> queues_by_memory_;
  std::map<std::pair<Index, Index>, Index> last_commands_;  // By thread and queue.
  std::set<Index> leaders_of_queues_;                       // Commands that no later one may pass.

  std::set<Index> callbacks_with_steps_;
  std::set<Index> open_callbacks_;
  std::map<Index, std::vector<Index>> retains_;  // By object: those that no release has answered.
  Lock everything_;
  std::map<Index, Lock> objects_;
  std::map<Index, Lock> memories_;
  std::map<Index, Lock> queues_;
};

}  // namespace

Predecessors needed_order(const Script& script) { return OrderFinder(script).run(); }

}  // namespace ocltst::replay
