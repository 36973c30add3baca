#include "cut.hpp"

#include <fmt/core.h>

#include <set>

#include <ocltst/api/names.hpp>

#include "analysis.hpp"
#include "plain_steps.hpp"
#include "snapshots.hpp"

namespace ocltst::replay {
namespace {

class Cutter {
 public:
  Cutter(Script& script, StepRange range) : script_(script), range_(range) {}

  Selection run() {
    plan();
    std::vector<Index> places;
    Selection wanted;
    for (Step& step : std::exchange(script_.steps, {})) {
      const Index position = step.origin;
      for (const Transfer& input : inputs_[position]) add_write(step, input);
      wanted.resize(script_.steps.size(), true);
      places.push_back(script_.steps.size());
      wanted.push_back(position >= range_.first && position <= range_.last && !counts_reference(step));
      for (Index* earlier : {&step.leader, &step.awaited_command})
        *earlier = *earlier == none ? none : places[*earlier];
      step.needs.clear();
      step.accesses.clear();
      allow_transfers(step);
      script_.add_step(std::move(step));
      for (const Transfer& output : outputs_[position]) add_comparison(places.back(), output);
      wanted.resize(script_.steps.size(), true);
    }
    for (Callback& callback : script_.callbacks) {
      if (callback.registration != none) callback.registration = places[callback.registration];
    }
    analyse(script_);
    const Selector selector(script_, Selector::Needs::of_objects);
    const auto closed = selector.closed(selector.with_needs(std::move(wanted)));
    if (!closed)
      script_.refuse("cannot be cut there: a map would lose its unmap, or a user event its status");
    return *closed;
  }

 private:
  struct Transfer {
    Index object;
    Index queue;
    Held held;
  };

  // The reads at the end need every object.
  static bool counts_reference(const Step& step) { return step.retains() || step.releases(); }

  Transfer required(std::optional<Held> held, const Step& command, Index object) const {
    if (!held) {
      script_.refuse(fmt::format("cannot be cut at call {}: it does not hold what {} held there",
                                 command.number, script_.variables[object].name));
    }
    return {object, command.queue(), *std::move(held)};
  }

  void plan() {
    std::map<Index, Index> last_writers;
    for (Index position = range_.first; position <= range_.last; ++position) {
      const Step& step = script_.steps[position];
      if (!step.is_command()) continue;
      // An unmap brings its map along, and that is where the object is first used.
      const Index first_use = step.does(Effect::unmaps) && step.leader != none ? step.leader : position;
      for (const Index object : objects_used_by(step)) {
        if (given_.insert(object).second) {
          inputs_[first_use].push_back(
              required(held_before(script_, first_use, object), script_.steps[first_use], object));
        }
      }
      for (const Snapshot& snapshot : step.snapshots) {
        if (snapshot.extent.moment == capture::Moment::left) last_writers[snapshot.object] = position;
      }
    }
    for (const auto& [object, position] : last_writers) {
      Transfer output = required(held_after(script_, position, object), script_.steps[position], object);
      given_.insert(object);
      outputs_[position].push_back(std::move(output));
    }
  }

  // The object gets its contents from a write, which its flags must allow.
  void allow_transfers(Step& step) {
    Operand* flags = step.makes(api::Type::mem) ? step.operand(Part::flags) : nullptr;
    if (!flags || step.result == none) return;
    flags->number &= ~api::Word{CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY};
    if (Operand* host = step.operand(Part::host); host && given_.contains(step.result) &&
                                                  (flags->number & CL_MEM_COPY_HOST_PTR) != 0 &&
                                                  !step.operand(Part::format)) {
      flags->number &= ~api::Word{CL_MEM_COPY_HOST_PTR};
      *host = null_operand;
    }
    flags->spelling = interned(api::flags_name("mem_flags", flags->number));
    script_.variables[step.result].flags = flags->number;
  }

  Index add_transfer(Direction direction, const Step& command, const Transfer& transfer, Variable block) {
    block.name += std::to_string(++blocks_);
    block.type = api::Type::host;
    block.size = transfer.held.bytes.size();
    const Index made = script_.add_variable(std::move(block));
    Step step = transfer_step(direction, variable_operand(transfer.queue), transfer.object, made,
                              transfer.held.extent);
    step.number = command.number;
    step.thread = command.thread;
    script_.add_step(std::move(step));
    return made;
  }

  void add_write(const Step& command, const Transfer& input) {
    add_transfer(Direction::to_device, command, input,
                 {.name = "before", .contents = script_.add_data(input.held.bytes)});
  }

  void add_comparison(Index command, const Transfer& output) {
    const Index block = add_transfer(Direction::to_host, script_.steps[command], output,
                                     {.name = "after", .is_poisoned = true});
    script_.steps.back().awaited_command = command;
    script_.add_step(
        expectation_step(script_, script_.steps.size() - 1, block, script_.add_data(output.held.bytes)));
  }

  Script& script_;
  StepRange range_;
  std::map<Index, std::vector<Transfer>> inputs_;  // Both by the position of a command.
  std::map<Index, std::vector<Transfer>> outputs_;
  std::set<Index> given_;
  int blocks_ = 0;
};

}  // namespace

Selection cut_out(Script& script, StepRange range) {
  if (range.first > range.last || range.last >= script.steps.size()) script.refuse("has changed");
  return Cutter(script, range).run();
}

}  // namespace ocltst::replay
