// What OpenCL promises about the order of commands, and which of them the host knows to be complete.
#pragma once

#include <deque>
#include <map>

#include "script.hpp"

namespace ocltst::replay {

// Commands and user events are named by the position of their step among those that were added.
class CommandOrder {
 public:
  explicit CommandOrder(const std::vector<Variable>& variables) : variables_(variables) {}

  void add(const Step& step);
  // The host knows by the last step that it is complete, and so is all that it waited for.
  void complete(Index command);

  // The position of the step by which the host knew.
  Index completed_at(Index command) const { return nodes_[command].completed_at; }
  bool is_complete(Index command) const { return completed_at(command) != none; }
  bool is_flushed(Index command) const;
  // Whether it waits for a user event that is not set or has failed, or for a signal that is not enqueued.
  bool is_held_back(Index command) const;
  // Whether the command that `step` would enqueue comes after `command`.
  bool would_follow(const Step& step, Index command) const;
  Index maker_of(Index event) const;
  // Those that no other command of their queue waits for.
  std::vector<Index> last_commands() const;

 private:
  struct Node {
    std::vector<Index> after;
    Index queue = none;
    Index completed_at = none;
    size_t holds_back = 0;  // How many things it waits for that the host has yet to do.
  };

  struct Queue {
    std::vector<Index> last;
    Index barrier = none;
    Index flushed_at = 0;
  };

  // Those that have no partner yet.
  struct Semaphore {
    std::deque<Index> signals;
    std::deque<Index> waits;
  };

  void add_semaphores(const Step& step);
  bool is_in_order(Index queue) const;
  std::vector<Index> predecessors(const Step& step) const;
  // Searches what is not complete, from `first` on.
  bool reaches(std::vector<Index> from, Index first, const std::function<bool(Index)>& is_goal) const;
  void add_command(const Step& step);

  const std::vector<Variable>& variables_;
  std::vector<Node> nodes_;
  std::map<Index, Queue> queues_;
  std::map<Index, Index> makers_;  // By event.
  std::map<Index, Semaphore> semaphores_;
  size_t holding_back_ = 0;
};

}  // namespace ocltst::replay
