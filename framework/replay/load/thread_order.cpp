// Puts the calls of all threads into one order, with waits for the callbacks between them.
#include <numeric>
#include <set>

#include "loader.hpp"

namespace ocltst::replay {

bool Loader::was_ended_by_failure(const trace::Call& call, const Step& step) const {
  const int32_t status = call.status.value_or(CL_SUCCESS);
  return last_failure_ > current_.entered && step.enqueues() && step.blocks() &&
         step.operand(Part::blocking) && step.operand(Part::event) &&
         (status == CL_SUCCESS || (status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST &&
                                   step.function->result.type == api::Type::status));
}

// A command that is enqueued after its user event has failed is another case to a driver than one that was
// waiting for it. So it is enqueued where the call began, and awaited where that returned. What the wait
// gives and what the memory then holds are up to the driver.
void Loader::add_in_two_halves(const trace::Call& call, Step step) {
  *step.operand(Part::blocking) = number_operand(CL_FALSE, "CL_FALSE");
  step.has_failed = false;
  step.status = CL_SUCCESS;
  step.gives_result.reset();
  Operand& event = *step.operand(Part::event);
  const bool is_own_event = event.kind != Operand::Kind::output;
  if (is_own_event) {
    event = {.kind = Operand::Kind::output,
             .index = script_.add_variable({"ended" + std::to_string(call.number), api::Type::event})};
  }
  const Operand ended = variable_operand(event.index);
  const bool is_map = step.does(Effect::maps);
  const Index command = add(std::move(step), current_.entered);
  if (is_map && call.status == CL_SUCCESS) await_data(call, command);
  awaited_.erase({call.id, trace::result_position});
  follow_objects(call, command);
  const auto add_at_return = [&](std::string_view function, std::vector<Operand> operands) {
    const Index added = add_as(call, function, std::move(operands));
    script_.steps[added].status.reset();
    script_.steps[added].leader = command;
    times_[added] = now_;
  };
  add_at_return("clWaitForEvents", {number_operand(1), array_operand("cl_event[]", {ended})});
  if (is_own_event) add_at_return("clReleaseEvent", {ended});
}

// The program may have waited for a callback by its own means, so the replay does, before the next call. But
// a callback that came by chance may be due only after a wait, a flush or a release.
void Loader::place_awaits(std::vector<Index>& order) {
  std::set<std::pair<uint64_t, Index>> due;
  for (const auto& [callback, time] : callback_ends_) {
    if (script_.callbacks[callback].registration != none) due.emplace(time, callback);
  }
  std::set<Index> used_in_callbacks;
  for (const Step& step : script_.steps) {
    if (step.inside != none)
      step.for_each_variable([&](Index variable) { used_in_callbacks.insert(variable); });
  }
  std::vector<Index> placed;
  const auto place = [&](Index callback) {
    if (callback == none || due.erase({callback_ends_[callback], callback}) == 0) return;
    Step await = part_of(script_.callbacks[callback].registration, Step::Kind::await);
    await.inside = await.awaited_command = none;
    await.awaited_callback = callback;
    placed.push_back(add(std::move(await), 0));
  };
  const auto place_those_before = [&](uint64_t time) {
    while (!due.empty() && due.begin()->first <= time) place(due.begin()->second);
  };
  std::map<Index, Index> made_inside;  // By variable.
  for (const Index index : order) {
    const Step& step = script_.steps[index];
    const bool may_bring_callback =
        step.releases()
            ? !used_in_callbacks.contains(step.operands[0].index)
            : step.does(Effect::finishes) || step.does(Effect::flushes) || step.does(Effect::waits);
    std::vector<Index> makers;
    step.for_each_variable([&](Index variable) {
      if (variable > scratch_variable)
        makers.push_back(made_inside.try_emplace(variable, step.inside).first->second);
    });
    if (step.inside == none) {
      if (!may_bring_callback) place_those_before(entry_times_[index]);
      std::ranges::for_each(makers, place);
    }
    placed.push_back(index);
  }
  place_those_before(UINT64_MAX);
  order = std::move(placed);
}

void Loader::finish() {
  hand_out_snapshots();
  script_.unchecked_reads =
      std::ranges::count_if(awaited_, [](const auto& entry) { return !entry.second.is_map; });
  std::vector<Index> order(script_.steps.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](Index index) { return times_[index]; });
  place_awaits(order);

  std::vector<Index> places(order.size());
  for (Index place = 0; place < order.size(); ++place) places[order[place]] = place;
  const auto move = [&](Index& index) { index = index == none ? none : places[index]; };
  for (Callback& callback : script_.callbacks) move(callback.registration);
  for (Index index = 0; index < places.size(); ++index) {
    Step& step = script_.steps[index];
    step.origin = places[index];
    move(step.leader);
    move(step.awaited_command);
  }
  std::ranges::sort(script_.steps, {}, &Step::origin);
}

}  // namespace ocltst::replay
