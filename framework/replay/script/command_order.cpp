#include "command_order.hpp"

#include <set>

namespace ocltst::replay {
namespace {

bool waits_for_whole_queue(const Step& step) {
  return (step.does(Effect::barrier) || step.does(Effect::marker)) && step.items_of(Part::wait_list).empty();
}

// A driver may return from a blocking write as soon as it has a copy of the data.
bool only_sends(const Step& step) {
  const auto& parameters = step.function->parameters;
  return step.operand(Part::host) && std::ranges::none_of(parameters, [](const api::Parameter& parameter) {
           return parameter.type == api::Type::host && parameter.out;
         });
}

}  // namespace

bool CommandOrder::is_in_order(Index queue) const {
  return queue != none && (variables_[queue].flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
}

Index CommandOrder::maker_of(Index event) const {
  const auto found = makers_.find(event);
  return found == makers_.end() ? none : found->second;
}

std::vector<Index> CommandOrder::predecessors(const Step& step) const {
  std::vector<Index> after;
  if (const auto queue = queues_.find(step.queue()); queue != queues_.end() && step.is_command()) {
    if (is_in_order(queue->first) || waits_for_whole_queue(step)) after = queue->second.last;
    after.push_back(queue->second.barrier);
  }
  for (const Operand& event : step.items_of(Part::wait_list)) after.push_back(maker_of(event.index));
  std::erase(after, none);
  return after;
}

// The n-th wait follows the n-th signal. Until that is enqueued, the wait is held back.
void CommandOrder::add_semaphores(const Step& step) {
  const Index command = nodes_.size() - 1;
  const auto pair = [&](Semaphore& semaphore) {
    const Index wait = semaphore.waits.front();
    nodes_[wait].after.push_back(semaphore.signals.front());
    semaphore.signals.pop_front();
    semaphore.waits.pop_front();
    if (--nodes_[wait].holds_back == 0) --holding_back_;
  };
  for (const Operand& object : step.items_of(Part::objects)) {
    Semaphore& semaphore = semaphores_[object.index];
    (step.does(Effect::signals) ? semaphore.signals : semaphore.waits).push_back(command);
    if (!step.does(Effect::signals) && nodes_[command].holds_back++ == 0) ++holding_back_;
    if (!semaphore.signals.empty() && !semaphore.waits.empty()) pair(semaphore);
  }
}

void CommandOrder::add_command(const Step& step) {
  const Index command = nodes_.size() - 1;
  nodes_.back() = {predecessors(step), step.queue()};
  if (step.does(Effect::signals) || step.does(Effect::awaits)) add_semaphores(step);
  Queue& queue = queues_[step.queue()];
  if (is_in_order(step.queue()) || waits_for_whole_queue(step)) queue.last.clear();
  queue.last.push_back(command);
  if (step.does(Effect::barrier)) queue.barrier = command;
  if (const Operand* event = step.operand(Part::event); event && event->kind == Operand::Kind::output)
    makers_[event->index] = command;
  if (step.blocks() && step.inside == none && !only_sends(step)) complete(command);
}

void CommandOrder::add(const Step& step) {
  nodes_.emplace_back();
  if (step.kind != Step::Kind::call || step.operands.empty()) return;
  if (step.is_command()) return add_command(step);
  if (step.does(Effect::waits) && step.inside == none &&
      (!step.has_failed || step.status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)) {
    for (const Index command : predecessors(step)) complete(command);
  }
  if (step.has_failed) return;
  const Index first = step.operands[0].index;
  if (step.does(Effect::makes_gate)) {
    makers_[step.result] = nodes_.size() - 1;
    nodes_.back().holds_back = 1;
    ++holding_back_;
  } else if (step.does(Effect::opens_gate) && step.number_of(Part::status) == CL_COMPLETE &&
             maker_of(first) != none) {
    holding_back_ -= std::exchange(nodes_[maker_of(first)].holds_back, 0) > 0 ? 1 : 0;
    complete(maker_of(first));
  } else if (step.does(Effect::flushes)) {
    queues_[step.queue()].flushed_at = nodes_.size();
  } else if (step.does(Effect::finishes) && step.inside == none) {
    for (const Index command : std::exchange(queues_[step.queue()].last, {})) complete(command);
  }
}

void CommandOrder::complete(Index command) {
  for (std::vector<Index> rest = {command}; !rest.empty();) {
    Node& node = nodes_[rest.back()];
    rest.pop_back();
    if (node.completed_at != none) continue;
    node.completed_at = nodes_.size() - 1;
    rest.insert(rest.end(), node.after.begin(), node.after.end());
  }
}

bool CommandOrder::is_flushed(Index command) const {
  const auto queue = queues_.find(nodes_[command].queue);
  return is_complete(command) || queue == queues_.end() || queue->second.flushed_at > command;
}

bool CommandOrder::reaches(std::vector<Index> from, Index first,
                           const std::function<bool(Index)>& is_goal) const {
  for (std::set<Index> seen; !from.empty();) {
    const Index node = from.back();
    from.pop_back();
    if (node < first || !seen.insert(node).second) continue;
    if (is_goal(node)) return true;
    if (!is_complete(node)) from.insert(from.end(), nodes_[node].after.begin(), nodes_[node].after.end());
  }
  return false;
}

bool CommandOrder::is_held_back(Index command) const {
  return holding_back_ > 0 && reaches({command}, 0, [&](Index node) { return nodes_[node].holds_back > 0; });
}

bool CommandOrder::would_follow(const Step& step, Index command) const {
  const Index queue = nodes_[command].queue;
  if (is_complete(command) || (queue == step.queue() && is_in_order(queue))) return true;
  return reaches(predecessors(step), command, [&](Index node) {
    return node == command || (nodes_[node].queue == queue && is_in_order(queue));
  });
}

std::vector<Index> CommandOrder::last_commands() const {
  std::vector<Index> commands;
  for (const auto& [variable, queue] : queues_)
    commands.insert(commands.end(), queue.last.begin(), queue.last.end());
  return commands;
}

}  // namespace ocltst::replay
