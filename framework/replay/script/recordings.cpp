#include "recordings.hpp"

#include <set>

namespace ocltst::replay {
namespace {

void add_structs(const Operand& operand, Effect effect, std::vector<Step>& found) {
  if (!operand.row || !operand.row->does(effect)) {
    for (const Operand& item : operand.items) add_structs(item, effect, found);
    return;
  }
  const auto count = std::ssize(operand.row->parameters);
  for (auto first = operand.items.begin(); first != operand.items.end(); first += count)
    found.push_back({.function = operand.row, .operands = {first, first + count}});
}

// Of the commands in one buffer.
class RecordedOrder {
 public:
  explicit RecordedOrder(Script& script) : script_(script) {}

  void drop(const Step& command) {
    std::set<Index> awaited = awaited_by(command);
    if (command.does(Effect::barrier)) {
      for (Step* earlier : command.items_of(Part::sync_list).empty() ? kept_ : std::vector<Step*>())
        awaited.insert(sync_point_of(*earlier));
      awaited.erase(none);
      behind_barriers_.insert(awaited.begin(), awaited.end());
    }
    if (const Operand* point = command.operand(Part::sync_point); point && point->index != none)
      replacements_[point->index] = std::move(awaited);
  }

  void keep(Step& command) {
    kept_.push_back(&command);
    Operand* list = command.operand(Part::sync_list);
    if (!list) return;
    // With no list a barrier follows them all.
    if (command.does(Effect::barrier) && list->items.empty()) return behind_barriers_.clear();
    const auto is_out = [&](const Operand& point) { return replacements_.contains(point.index); };
    if (behind_barriers_.empty() && std::ranges::none_of(list->items, is_out)) return;
    std::set<Index> awaited = awaited_by(command);
    awaited.insert(behind_barriers_.begin(), behind_barriers_.end());
    std::vector<Operand> items;
    for (const Index point : awaited) items.emplace_back(variable_operand(point)).width = sizeof(cl_uint);
    const api::Parameter& parameter = command.function->parameters[list - command.operands.data()];
    command.operands[*parameter.length].number = items.size();
    *list = items.empty() ? number_operand(0, "NULL") : array_operand("cl_uint[]", std::move(items));
  }

 private:
  std::set<Index> awaited_by(const Step& command) const {
    std::set<Index> awaited;
    for (const Operand& point : command.items_of(Part::sync_list)) {
      if (const auto others = replacements_.find(point.index); others != replacements_.end()) {
        awaited.insert(others->second.begin(), others->second.end());
      } else if (point.index != none) {
        awaited.insert(point.index);
      }
    }
    return awaited;
  }

  Index sync_point_of(Step& command) {
    Operand* point = command.operand(Part::sync_point);
    if (point && point->kind != Operand::Kind::output) *point = sync_point_output(script_);
    return point ? point->index : none;
  }

  Script& script_;
  std::vector<Step*> kept_;
  std::map<Index, std::set<Index>> replacements_;  // For the sync point of a command that is out.
  std::set<Index> behind_barriers_;                // That are out.
};

}  // namespace

std::vector<Step> structs_in(const Step& call, Effect effect) {
  std::vector<Step> found;
  for (const Operand& operand : call.operands) add_structs(operand, effect, found);
  return found;
}

std::vector<Step> commands_run_by(const Script& script, const Step& run) {
  std::vector<Step> commands;
  for (const Access& access : run.accesses) {
    if (access.command == none) continue;
    if (commands.empty() || commands.back().origin != access.command)
      commands.push_back(script.steps[access.command]);
    commands.back().accesses.push_back(access);
  }
  return commands;
}

void keep_recorded_order(Script& script, const Selection& selection) {
  std::map<Index, RecordedOrder> orders;
  for (Step& step : script.steps) {
    std::erase_if(step.accesses,
                  [&](const Access& access) { return access.command != none && !selection[access.command]; });
    if (!step.does(Effect::records) || step.has_failed) continue;
    RecordedOrder& order =
        orders.try_emplace(step.operand(Part::command_buffer)->index, script).first->second;
    selection[step.origin] ? order.keep(step) : order.drop(step);
  }
}

void Recordings::add(Step& call) {
  std::vector<Access> own =
      call.does(Effect::records) ? std::exchange(call.accesses, {}) : std::vector<Access>();
  if (call.result != none && call.makes(api::Type::handle)) {
    if (call.does(Effect::clones)) add_copy(call);
    if (call.queue() != none) buffers_[call.result].queue = call.queue();
  }
  const Operand* handle = call.operand(Part::command_buffer);
  if (!handle) return;
  Buffer& buffer = buffers_[handle->index];
  if (call.does(Effect::runs_recorded)) {
    call.default_queue = buffer.queue;
    for (const auto& [command, accesses] : buffer.commands) {
      for (Access access : accesses) {
        access.command = command;
        access.writes &= !call.has_failed;
        call.accesses.push_back(access);
      }
    }
  }
  if (call.has_failed) return;
  if (call.does(Effect::records)) {
    buffer.commands[call.origin] = std::move(own);
    if (const Operand* command = call.operand(Part::command)) commands_[command->index] = call.origin;
  }
  for (const Step& change : structs_in(call, Effect::updates)) update(buffer, change);
}

void Recordings::add_copy(const Step& call) {
  buffers_[call.result] = buffers_[call.operands[0].index];
  const auto copies = std::ranges::find(call.operands, Operand::Kind::outputs, &Operand::kind);
  const std::vector<Operand>& handles = call.items_of(Part::objects);
  for (size_t at = 0; copies != call.operands.end() && at < std::min(handles.size(), copies->items.size());
       ++at) {
    if (commands_.contains(handles[at].index))
      commands_[copies->items[at].index] = commands_[handles[at].index];
  }
}

void Recordings::update(Buffer& buffer, const Step& change) {
  const auto command = commands_.find(change.operand(Part::command)->index);
  if (command == commands_.end()) return;
  Step launch{.accesses = std::move(buffer.commands[command->second])};
  for (const Step& setter : structs_in(change, Effect::sets_argument)) {
    const uint64_t argument = setter.number_of(Part::index);
    std::erase_if(launch.accesses, [&](const Access& access) { return access.argument == argument; });
    setter.for_each_variable([&](Index variable) { add_argument_(launch, variable, argument); });
  }
  buffer.commands[command->second] = std::move(launch.accesses);
}

}  // namespace ocltst::replay
