#include "timeline.hpp"

#include <algorithm>

#include "features.hpp"

namespace ocltst::fuzz::calls {

size_t Timeline::enqueue(const Step& step, const std::vector<Access>& accesses, Statement call,
                         const Ids& earlier) {
  // No call that blocks may come while a user event is unset: a driver is free to run all commands in turn.
  if (step.blocking) open_gates();
  Ids needed = conflicts(accesses);
  for (const size_t command : earlier) {
    if (!with_predecessors(needed)[command]) needed.push_back(command);
  }
  const Means means = step.blocking && step.means == Means::kUserEvent ? Means::kQueue : step.means;
  const bool relayed = means == Means::kUserEvent && !needed.empty();
  const Ids waits = relayed ? Ids{} : order_after(needed, step.queue, means);

  std::string gate;
  if (relayed || (step.held_for != 0 && !step.blocking)) {
    script_.features.emplace("user_event");
    gate = script_.declare("user_event", {"cl_event", "clReleaseEvent", sequence_.releases_handles_early});
    script_.call("clCreateUserEvent", {variable("context")}, gate);
    gates_.push_back({gate, commands_.size(), relayed ? needed : Ids{}, step.held_for});
  }
  const size_t id = add(step.queue, std::move(call), waits, gate);
  Command& command = commands_[id];
  command.follows |= with_predecessors(needed);
  command.accesses = accesses;
  command.queried = step.queried;

  return id;
}

Timeline::Ids Timeline::conflicts(const std::vector<Access>& accesses) const {
  Ids latest;
  Set covered;
  for (size_t id = commands_.size(); id-- > 0;) {
    const auto& others = commands_[id].accesses;
    if (covered[id] || std::ranges::find_first_of(others, accesses, &Access::conflicts_with) == others.end())
      continue;
    latest.insert(latest.begin(), id);
    covered |= commands_[id].follows;
  }
  return latest;
}

Timeline::Set Timeline::with_predecessors(const Ids& commands) const {
  Set all;
  for (const size_t id : commands) (all |= commands_[id].follows).set(id);
  return all;
}

// What a new command of the queue follows with no wait list.
Timeline::Set Timeline::implied_in(size_t queue) const {
  const bool in_order = !sequence_.queues[queue].out_of_order;
  for (size_t id = commands_.size(); id-- > 0;) {
    if (commands_[id].queue == queue && (in_order || commands_[id].is_barrier))
      return complete_ | with_predecessors({id});
  }
  return complete_;
}

Timeline::Ids Timeline::order_after(const Ids& needed, size_t queue, Means means) {
  if (needed.empty()) return {};
  if (means == Means::kQueue || means == Means::kHostWait) {
    const Set implied = means == Means::kQueue ? implied_in(queue) : complete_;
    Ids missing = needed;
    std::erase_if(missing, [&](size_t id) { return implied[id]; });
    wait_on_host(missing, means);
    return {};
  }
  script_.features.insert(feature_of(means));
  if (means == Means::kEvent) return needed;
  const size_t first_queue = commands_[needed[0]].queue;
  const bool one_queue =
      std::ranges::all_of(needed, [&](size_t id) { return commands_[id].queue == first_queue; });
  if (means == Means::kMarker)
    return {one_queue ? add_marker(first_queue, {}, false) : add_marker(queue, needed, false)};
  add_marker(queue, one_queue && first_queue == queue ? Ids{} : needed, true);
  return {};
}

size_t Timeline::add_marker(size_t queue, const Ids& waits, bool is_barrier) {
  const size_t id = add(queue,
                        {Statement::kCall,
                         is_barrier ? "clEnqueueBarrierWithWaitList" : "clEnqueueMarkerWithWaitList",
                         {variable(objects_.queue(queue))}},
                        waits);
  commands_[id].is_barrier = is_barrier;
  for (size_t other = 0; waits.empty() && other < id; ++other) {
    if (commands_[other].queue == queue) commands_[id].follows |= with_predecessors({other});
  }
  return id;
}

size_t Timeline::add(size_t queue, Statement call, const Ids& waits, const std::string& user_event) {
  std::vector<std::string> events;
  for (const size_t id : waits) {
    // Another queue's command may never start unless that queue is flushed.
    if (commands_[id].queue != queue && !commands_[id].flushed && !complete_[id]) flush(commands_[id].queue);
    events.push_back(event_of(id));
  }
  if (!user_event.empty()) events.push_back(user_event);
  append(call.arguments, {number(events.size()), list_of("cl_event", events), null()});
  commands_.push_back({queue, script_.statements.size(), implied_in(queue) | with_predecessors(waits)});
  script_.statements.push_back(std::move(call));
  return commands_.size() - 1;
}

// A command gives an event only if something asks for it.
std::string Timeline::event_of(size_t command) {
  Command& source = commands_[command];
  if (source.event.empty()) {
    source.event = script_.declare("event", {"cl_event", "clReleaseEvent", sequence_.releases_handles_early});
    script_.statements[source.statement].arguments.back() = address_of(source.event);
  }
  return source.event;
}

void Timeline::when_complete(size_t command, std::vector<Statement> statements) {
  for (Statement& statement : statements) commands_[command].when_complete.push_back(std::move(statement));
}

void Timeline::learn_complete(size_t command) {
  const Set news = with_predecessors({command}) & ~complete_;
  complete_ |= news;
  for (size_t id = 0; id <= command; ++id) {
    if (!news[id]) continue;
    for (Statement& statement : commands_[id].when_complete)
      script_.statements.push_back(std::move(statement));
  }
}

// A status may lag behind that of a later command, so it is complete for sure only after a wait for the
// command itself, or for its queue.
void Timeline::expect_status(size_t command, Statement::Kind kind) {
  if (!commands_[command].queried) return;
  commands_[command].queried = kind != Statement::kExpectComplete;
  script_.features.emplace("event_status");
  const Argument event = variable(event_of(command));
  script_.statements.push_back({kind, script_.statements[commands_[command].statement].function, {event}});
}

void Timeline::flush(size_t queue) {
  script_.call("clFlush", {variable(objects_.queue(queue))});
  for (Command& command : commands_) command.flushed |= command.queue == queue;
}

void Timeline::finish(size_t queue) {
  script_.call("clFinish", {variable(objects_.queue(queue))});
  for (size_t id = 0; id < commands_.size(); ++id) {
    if (commands_[id].queue != queue) continue;
    expect_status(id, Statement::kExpectComplete);
    learn_complete(id);
  }
}

void Timeline::wait_for_events(Ids commands) {
  std::erase_if(commands, [&](size_t id) { return complete_[id]; });
  std::vector<std::string> events;
  for (const size_t id : commands) events.push_back(event_of(id));
  if (events.empty()) return;
  script_.call("clWaitForEvents", {number(events.size()), list_of("cl_event", events)});
  for (const size_t id : commands) {
    expect_status(id, Statement::kExpectComplete);
    learn_complete(id);
  }
}

void Timeline::wait_on_host(Ids commands, Means means) {
  std::erase_if(commands, [&](size_t id) { return complete_[id]; });
  if (commands.empty()) return;
  open_gates();
  if (means == Means::kHostWait) {
    script_.features.insert(feature_of(means));
    wait_for_events(commands);
  }
  for (const size_t id : commands) {
    if (!complete_[id]) finish(commands_[id].queue);
  }
}

void Timeline::open_gate(size_t index) {
  const Gate gate = gates_[index];
  gates_.erase(gates_.begin() + index);
  // What it awaits was enqueued earlier, so only earlier user events can hold that back.
  if (!gate.awaits.empty()) {
    for (; index > 0; --index) open_gate(0);
    wait_for_events(gate.awaits);
  }
  for (size_t id = gate.holds; id < commands_.size(); ++id) {
    if (with_predecessors({id})[gate.holds]) expect_status(id, Statement::kExpectPending);
  }
  script_.call("clSetUserEventStatus", {variable(gate.event), OCLTST_NAMED(CL_COMPLETE)});
}

void Timeline::open_gates() {
  while (!gates_.empty()) open_gate(gates_.size() - 1);
}

void Timeline::end_step() {
  for (;;) {
    const auto due = std::ranges::find(gates_, size_t{0}, &Gate::steps_left);
    if (due == gates_.end()) break;
    open_gate(due - gates_.begin());
  }
  for (Gate& gate : gates_) --gate.steps_left;
}

void Timeline::drain() {
  open_gates();
  for (size_t id = commands_.size(); id-- > 0;) {
    if (complete_[id]) continue;
    // To finish a queue would keep it alive.
    if (sequence_.queues[commands_[id].queue].released_early) {
      wait_for_events({id});
    } else {
      finish(commands_[id].queue);
    }
  }
}

}  // namespace ocltst::fuzz::calls
