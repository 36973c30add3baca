#include "arrangement.hpp"

#include <set>

#include "analysis.hpp"
#include "command_order.hpp"
#include "cut.hpp"
#include "demand.hpp"
#include "floats.hpp"
#include "recordings.hpp"

namespace ocltst::replay {
namespace {

class Arranger {
 public:
  explicit Arranger(Script& script)
      : script_(script),
        order_(script.variables),
        recorded_order_(script.variables),
        places_(script.steps.size(), none),
        is_set_(script.variables.size()) {}

  bool run(const Selection& selection) {
    is_whole_ = std::ranges::count(selection, false) == 0;
    keep_recorded_order(script_, selection);
    for (Step& step : std::exchange(script_.steps, {})) {
      if (!is_whole_) recorded_order_.add(step);
      const bool is_in_kept_callback =
          step.inside == none || place_of(script_.callbacks[step.inside].registration) != none;
      if (selection[step.origin] && is_in_kept_callback) {
        keep(std::move(step));
      } else if (step.is_command() || step.blocks() || step.kind == Step::Kind::await ||
                 step.awaited_command != none) {
        last_lost_order_ = steps_.size();
      }
    }
    // A driver need not survive an exit while it works.
    for (const Index command : order_.last_commands()) {
      if (!order_.is_held_back(command)) wait_for(command);
    }
    mark_last_uses();
    for (Index place = 0; place < steps_.size(); ++place) {
      script_.steps.push_back(std::move(steps_[place]));
      if (const auto retain = retains_.find(place); retain != retains_.end())
        script_.steps.push_back(retain->second);
    }
    return is_sound_;
  }

 private:
  struct Users {
    Index writer = none;
    std::vector<Index> readers;  // Since then.
  };

  Index place_of(Index origin) const { return origin == none ? none : places_[origin]; }

  void keep(Step step) {
    if (step.leader != none && place_of(step.leader) == none) return;
    if (step.kind == Step::Kind::expect && !step.needs_no_map && !step.is_checked &&
        reads_of_nothing_.contains(step.leader)) {
      ++script_.unchecked_reads;
      return;
    }
    shorten_wait_list(step);
    if (step.inside == none) {
      if (place_of(step.awaited_command) != none) wait_for(place_of(step.awaited_command));
      if (step.is_command() && !is_whole_) wait_for_other_users(step);
      if (step.kind == Step::Kind::store && !is_whole_) keep_store_apart(step);
      if (!is_whole_) wait_for_last_run(step);
      if (step.does(Effect::opens_gate)) wait_before_user_event();
    }
    note_accesses(step);
    if (step.kind == Step::Kind::await) return await(std::move(step));
    if (step.releases()) released_.insert(step.operands[0].index);
    step.for_each_variable([&](Index variable) { is_set_[variable] = true; });
    places_[step.origin] = steps_.size();
    append(std::move(step));
    if (!is_whole_) flush_awaited_signal();
  }

  void append(Step step) {
    order_.add(step);
    steps_.push_back(std::move(step));
  }

  void shorten_wait_list(Step& step) {
    const auto position = wait_list_position(step);
    if (!position) return;
    Operand& list = step.operands[*position];
    if (std::erase_if(list.items, [&](const Operand& event) {
          return event.index != none && !is_set_[event.index];
        }) == 0)
      return;
    last_lost_order_ = steps_.size();
    step.operands[*step.function->parameters[*position].length].number = list.items.size();
    if (list.items.empty()) list = number_operand(0, "NULL");
  }

  // A call of our own, on behalf of a command.
  Step helper(std::string_view function, Index command, std::vector<Operand> operands) const {
    const Step& served = steps_[command];
    return {.function = api::find_function(function),
            .number = served.number,
            .origin = served.origin,
            .thread = served.thread,
            .operands = std::move(operands)};
  }

  bool holds_queue_of(Index command) const {
    const Index queue = steps_[command].queue();
    return queue != none && !released_.contains(queue);
  }

  void wait_for(Index command) {
    const Index callback = steps_[command].inside;
    if (order_.is_complete(command) || (callback != none && !awaited_.contains(callback))) return;
    Step& step = steps_[command];
    const auto position = step.function->position_of(Part::event);
    if (!position) {
      // The oldest barriers have no event, and a user event needs no wait of ours.
      if (step.is_command() && holds_queue_of(command))
        append(helper("clFinish", command, {variable_operand(step.queue())}));
      return;
    }
    Operand& event = step.operands[*position];
    if (event.kind != Operand::Kind::output) {
      const std::string name = "done" + std::to_string(++added_events_);
      event = {.kind = Operand::Kind::output, .index = script_.add_variable({name, api::Type::event})};
    }
    const Operand value = variable_operand(event.index);
    if (released_.contains(value.index))
      retains_.emplace(command, helper("clRetainEvent", command, {value})).first->second.inside = callback;
    append(helper("clWaitForEvents", command, {number_operand(1), array_operand("cl_event[]", {value})}));
    order_.complete(command);
  }

  // Two commands that the capture had in order must not race now.
  void wait_for_other_users(const Step& step) {
    for (const Access& access : step.accesses) {
      const Users& users = users_[access.root];
      std::vector<Index> others = access.writes ? users.readers : std::vector<Index>();
      others.push_back(users.writer);
      for (const Index other : others) {
        if (other == none || order_.would_follow(step, other)) continue;
        if (other >= last_lost_order_) {
          unfollowed_.insert(other);
        } else {
          is_sound_ &= !order_.is_held_back(other);
          wait_for(other);
        }
      }
    }
  }

  // The host writes to shared memory only before a command may start, or after it has ended.
  void keep_store_apart(const Step& store) {
    for (const Access& access : store.accesses) {
      std::vector<Index> commands = users_[access.root].readers;
      commands.push_back(users_[access.root].writer);
      for (const Index command : commands) {
        if (command == none || order_.is_held_back(command)) continue;
        is_sound_ &= !recorded_order_.is_held_back(steps_[command].origin);
        wait_for(command);
      }
    }
  }

  // A command buffer that is pending may be neither enqueued nor changed, unless it was made for that.
  void wait_for_last_run(const Step& step) {
    if (!step.does(Effect::runs_recorded) && !step.does(Effect::updates)) return;
    const Index buffer = step.operand(Part::command_buffer)->index;
    const auto last = last_runs_.find(buffer);
    const Index run = last == last_runs_.end() ? none : place_of(last->second);
    if (run < last_lost_order_ && !order_.is_held_back(run)) wait_for(run);
    if (step.is_command()) last_runs_[buffer] = step.origin;
  }

  // Once both are enqueued: the flush that let another queue's wait end may be out.
  void flush_awaited_signal() {
    const Step& last = steps_.back();
    if ((!last.does(Effect::signals) && !last.does(Effect::awaits)) || last.leader == none ||
        last.inside != none)
      return;
    const Index partner = place_of(last.leader);
    const Index signal = last.does(Effect::signals) ? steps_.size() - 1 : partner;
    if (steps_[partner].queue() != last.queue() && !order_.is_flushed(signal) && holds_queue_of(signal))
      append(helper("clFlush", signal, {variable_operand(steps_[signal].queue())}));
  }

  // The program may have kept them in order by setting a user event only after a wait that is now out.
  void wait_before_user_event() {
    std::erase_if(unfollowed_, [&](Index command) {
      if (command < last_lost_order_ && !order_.is_held_back(command)) wait_for(command);
      return order_.is_complete(command);
    });
  }

  void note_accesses(const Step& step) {
    for (const Access& access : step.accesses) {
      if (access.reads && !written_.contains(access.root)) reads_of_nothing_.insert(step.origin);
      if (access.writes) written_.insert(access.root);
      if (!step.is_command()) continue;
      if (access.writes) {
        users_[access.root] = {static_cast<Index>(steps_.size())};
      } else {
        users_[access.root].readers.push_back(steps_.size());
      }
    }
  }

  void await(Step step) {
    const Callback& callback = script_.callbacks[step.awaited_callback];
    const Index command = callback.is_about(api::Type::event) ? order_.maker_of(callback.subject) : none;
    if (command != none && !order_.is_flushed(command) && holds_queue_of(command))
      append(helper("clFlush", command, {variable_operand(steps_[command].queue())}));
    awaited_.insert(step.awaited_callback);
    const Step& registration = steps_[place_of(step.leader)];
    const bool tells_of_completion = command != none && registration.number_of(Part::status) == CL_COMPLETE;
    append(std::move(step));
    if (tells_of_completion) order_.complete(command);
  }

  void mark_last_uses() {
    std::map<Index, Index> last_uses;
    for (Index place = 0; place < steps_.size(); ++place) {
      const Step& step = steps_[place];
      const bool outlasts_its_call = step.is_command() && !step.blocks();
      const Index until = step.inside != none ? none : outlasts_its_call ? order_.completed_at(place) : place;
      step.for_each_variable([&](Index index) {
        const Variable& variable = script_.variables[index];
        if (variable.type == api::Type::host && index != scratch_variable &&
            (variable.flags & CL_MEM_USE_HOST_PTR) == 0)
          last_uses[index] = std::max(last_uses[index], until);
      });
    }
    for (const auto& [block, place] : last_uses) {
      if (place != none) steps_[place].last_uses.push_back(block);
    }
  }

  Script& script_;
  CommandOrder order_;
  CommandOrder recorded_order_;  // Of all steps, kept or not.
  std::vector<Step> steps_;
  std::vector<Index> places_;  // By origin.
  std::vector<bool> is_set_;   // By variable.
  std::map<Index, Users> users_;
  std::map<Index, Step> retains_;     // To go right after the step at that place.
  std::map<Index, Index> last_runs_;  // By command buffer: an origin.
  std::set<Index> released_;
  std::set<Index> written_;
  std::set<Index> awaited_;           // Callbacks.
  std::set<Index> reads_of_nothing_;  // By origin.
  std::set<Index> unfollowed_;        // Commands whose memory a later one uses without waiting for them.
  bool is_whole_ = true;
  Index last_lost_order_ = 0;  // Commands before this place may have been ordered by a step that is out.
  size_t added_events_ = 0;
  bool is_sound_ = true;
};

}  // namespace

void arrange(Script& script, const Request& request, const Candidate& candidate) {
  Selection selection = candidate.cut.first == none ? candidate.selection : cut_out(script, candidate.cut);
  if (selection.empty()) selection.assign(script.steps.size(), true);
  if (selection.size() != script.steps.size()) script.refuse("has changed");
  apply_patches(script, candidate.patches);
  if (request.tolerance.error > 0) find_floats(script, request.tolerance);
  apply_demand(script, request.demand);
  // The later calls went on from the wrong code.
  if (const Demand& demand = request.demand;
      demand.wanted.code_count > 0 && script.steps.at(demand.step).inside == none)
    std::fill(selection.begin() + demand.step + 1, selection.end(), false);
  if (!Arranger(script).run(selection))
    throw std::runtime_error("the selected calls would race, or wait for a user event that is not set");
}

size_t count_calls(const Script& script) {
  return std::ranges::count(script.steps, Step::Kind::call, &Step::kind);
}

}  // namespace ocltst::replay
