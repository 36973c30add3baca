// Which commands are sure to come before which, by vector clocks. All that a clock holds is forgotten once
// the host knows it to be complete, so the state grows with the commands in flight and no further.
#pragma once

#include <CL/cl_icd.h>

#include <map>

#include "handles.hpp"

namespace ocltst::memcheck {

// Commands that follow one another: all those of an in-order queue, or a chain of those of another. A user
// event has a lane of its own.
struct Lane {
  std::shared_ptr<Lane>
      queue;  // Of a chain. In the queue's own lane, a number stands for all commands up to it.
  bool is_gate = false;
  bool is_user_event = false;
  uint64_t last = 0;  // Commands are numbered in their queue.
  uint64_t done = 0;  // As far as the host knows.
};

struct Stamp {
  std::shared_ptr<Lane> lane;
  uint64_t number = 0;

  bool is_done() const { return lane->done >= number || (lane->queue && lane->queue->done >= number); }
};

// A command, with all that comes before it.
class Clock {
 public:
  void add(const Stamp& stamp);
  void add(const Clock& other);
  // All but the chains of that queue.
  void add_foreign(const Clock& other, const std::shared_ptr<Lane>& queue);
  void forget_what_is_done();
  bool includes(const Stamp& stamp) const;
  // Whether it waits for something that the program has yet to do.
  bool is_held() const;
  bool is_held_by_user_events_alone() const;
  // The host has learnt that it is complete.
  void complete() const;
  // A chain of that queue whose last command it includes, or null.
  std::shared_ptr<Lane> chain_to_extend(const std::shared_ptr<Lane>& queue) const;

 private:
  std::map<std::shared_ptr<Lane>, uint64_t> numbers_;
};

struct Timing {
  Stamp stamp;
  Clock clock;

  bool is_ordered_with(const Timing& other) const {
    return clock.includes(other.stamp) || other.clock.includes(stamp);
  }
};
using TimingPtr = std::shared_ptr<const Timing>;

struct Queue : Counted {
  cl_context context = nullptr;
  cl_device_id device = nullptr;
  bool is_in_order = true;
  std::shared_ptr<Lane> lane = std::make_shared<Lane>();
  Clock all;                // Of every command so far.
  uint64_t idle_after = 0;  // memcheck has waited for the commands up to this number.
  Clock barrier;            // What every later command follows.
};
using QueuePtr = std::shared_ptr<Queue>;

struct Event : Counted {
  TimingPtr timing;
};

class Order {
 public:
  Handles<Event> events;

  void add_queue(const QueuePtr& queue);
  void release(const QueuePtr& queue);
  void set_in_order(Queue& queue, bool is_in_order);
  QueuePtr queue(api::Word handle) const { return queues_.find(handle); }
  // Whether two commands of the context could be unordered.
  bool is_concurrent(cl_context context) const;

  // Before the driver has the command, since another thread's may get right behind it.
  // One that may wait for the host counts as held until the host knows it to be complete.
  TimingPtr enqueue(Queue& queue, const api::Call& call, bool may_wait_for_host);
  void add_event(api::Word handle, TimingPtr timing);
  void add_gate(api::Word handle);
  void complete(api::Word event) const;
  void forget_semaphore(api::Word handle) { semaphores_.erase(handle); }

 private:
  void await_semaphores(const api::Call& call, Clock& clock);

  Handles<Queue> queues_;
  std::map<cl_context, size_t> widths_;        // Its live queues; one that is out of order counts twice.
  std::map<api::Word, TimingPtr> semaphores_;  // The signal that nothing has waited for.
};

}  // namespace ocltst::memcheck
