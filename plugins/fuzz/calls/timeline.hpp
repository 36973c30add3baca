// The model of every event: which command is sure to follow which, and what the host knows to be complete. It
// puts each command after those that it conflicts with, by the means that its step asks for.
#pragma once

#include <bitset>

#include "objects.hpp"

namespace ocltst::fuzz::calls {

class Timeline {
 public:
  using Ids = std::vector<size_t>;

  Timeline(const Sequence& sequence, Script& script, Objects& objects)
      : sequence_(sequence), script_(script), objects_(objects) {}

  // Adds the wait list and the event to a call that has its other arguments. The command also follows
  // `earlier`.
  size_t enqueue(const Step& step, const std::vector<Access>& accesses, Statement call,
                 const Ids& earlier = {});
  // Statements for as soon as the host knows that the command is complete.
  void when_complete(size_t command, std::vector<Statement> statements);
  // For a command that blocks until it is complete.
  void learn_complete(size_t command);

  // The latest commands that these accesses must follow.
  Ids conflicts(const std::vector<Access>& accesses) const;
  void wait_on_host(Ids commands, Means means);
  void flush(size_t queue);

  // Sets the user events that are due.
  void end_step();
  // Waits for every command.
  void drain();

 private:
  using Set = std::bitset<2048>;

  struct Command {
    size_t queue = 0;
    size_t statement = 0;
    Set follows;
    std::vector<Access> accesses;
    bool is_barrier = false;
    bool queried = false;
    bool flushed = false;
    std::string event;
    std::vector<Statement> when_complete;
  };
  // A user event that is unset.
  struct Gate {
    std::string event;
    size_t holds;  // A command.
    Ids awaits;    // The host waits for these before it sets the event.
    size_t steps_left;
  };

  Set implied_in(size_t queue) const;
  Set with_predecessors(const Ids& commands) const;
  // Gives the commands to put in the wait list.
  Ids order_after(const Ids& needed, size_t queue, Means means);
  size_t add(size_t queue, Statement call, const Ids& waits, const std::string& user_event = {});
  size_t add_marker(size_t queue, const Ids& waits, bool is_barrier);
  std::string event_of(size_t command);
  void expect_status(size_t command, Statement::Kind kind);
  void wait_for_events(Ids commands);
  void finish(size_t queue);
  void open_gate(size_t index);
  void open_gates();

  const Sequence& sequence_;
  Script& script_;
  Objects& objects_;
  std::vector<Command> commands_;
  Set complete_;
  std::vector<Gate> gates_;
};

}  // namespace ocltst::fuzz::calls
