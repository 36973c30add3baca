// Memory that the host uses with no call: fine-grained SVM, and USM of the host or shared. Each allocation
// has a shadow, which is what a replay holds there. What differs from it before a command is the host's
// doing. The command is then finished at once, so that what differs after it is the device's.
#pragma once

#include <thread>

#include "addresses.hpp"
#include "host_bytes.hpp"
#include "reach.hpp"

namespace ocltst::capture {

// For any thread. No lock is held in a call to the driver.
class VisibleMemory {
  struct Shadow;

 public:
  // Some of an allocation.
  struct Piece {
    std::shared_ptr<Shadow> shadow;
    uint64_t begin = 0;
    uint64_t end = 0;
    bool writes = true;
    bool is_named = true;  // If not, the device merely has leave to use it.
  };

  // What a call may use.
  struct Visit {
    std::vector<Piece> pieces;
    uint64_t openings = 0;  // Of gates, before it.
  };

  VisibleMemory(const Addresses& addresses, const Gates& gates) : addresses_(addresses), gates_(gates) {}

  // After the call that has made it. It is cleared.
  void add(const CapturedCall& captured, const common::Allocation& allocation);
  // Before a call that frees it.
  void remove(const CapturedCall& captured, api::Word start);

  // Around every call; `after` comes once it has left.
  Visit before(CapturedCall& captured);
  void after(const CapturedCall& captured, Visit visit);
  // The program may be about to learn that a command is complete.
  void review(trace::Stream& stream);
  // The driver may be gone, so no event is released.
  void abandon();

 private:
  struct Shadow {
    api::Word start;
    uint64_t size;
    Zeros bytes{size};
    bool has_atomics = false;
    std::thread::id user;
    bool is_given = false;  // To a command, so that the device may know its address.
    bool is_lost = false;   // Freed, or entangled.
  };

  struct Command {
    trace::CallId call;
    Event event;
    api::Word queue;
    std::vector<Piece> pieces;
  };

  std::vector<Piece> pieces_of(const Uses& uses, bool gives_all);
  void store_changes(trace::Stream& stream, trace::CallId call, Role role, const Piece& piece) const;
  void entangle(trace::Stream& stream, trace::CallId call, std::span<const Piece> pieces, Entanglement why);
  void finish(trace::Stream& stream, const std::vector<Command>& commands);

  const Addresses& addresses_;
  const Gates& gates_;
  Reach reach_;
  std::atomic<bool> has_any_ = false;
  std::recursive_mutex mutex_;
  common::RangeMap<std::shared_ptr<Shadow>> shadows_;
  std::vector<Command> held_;  // By gates.
  std::vector<Command> abandoned_;
};

}  // namespace ocltst::capture
