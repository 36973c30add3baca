// Command buffers. A recorded command touches no memory itself: each step that enqueues its buffer has its
// accesses, with the arguments that a launch had when it was recorded or last updated.
#pragma once

#include "selection.hpp"

namespace ocltst::replay {

// The structs with that effect beneath a call's arguments, each as a call whose operands are its members.
std::vector<Step> structs_in(const Step& call, Effect effect);

// What a step of a script that is not arranged runs: recorded commands, each with its accesses in this run.
std::vector<Step> commands_run_by(const Script& script, const Step& run);

// Leaves the selected commands in the order that those which are out gave them, and takes the accesses of
// those away.
void keep_recorded_order(Script& script, const Selection& selection);

class Recordings {
 public:
  // Gives a launch the accesses to a variable that is one of its arguments.
  using AddArgument = std::function<void(Step& launch, Index variable, uint64_t argument)>;

  explicit Recordings(AddArgument add_argument) : add_argument_(std::move(add_argument)) {}

  // For each call in turn, once it has the accesses of its own row and kernel.
  void add(Step& call);

 private:
  struct Buffer {
    Index queue = none;
    std::map<Index, std::vector<Access>> commands;  // By the step that recorded each.
  };

  void add_copy(const Step& call);
  void update(Buffer& buffer, const Step& change);

  AddArgument add_argument_;
  std::map<Index, Buffer> buffers_;
  std::map<Index, Index> commands_;  // By the variable of its handle.
};

}  // namespace ocltst::replay
