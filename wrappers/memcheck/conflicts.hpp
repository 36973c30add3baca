// Commands that touch the same bytes with nothing to order them, or bytes that are mapped.
#pragma once

#include "order.hpp"
#include "rehearsal.hpp"

namespace ocltst::memcheck {

// What one command does with one piece of memory. Offsets count in the storage.
struct Touch {
  TimingPtr timing;
  Origin origin;
  Operand operand;
  const Storage* storage = nullptr;
  ByteSet extent;         // It touches no others.
  ByteSet written;        // It is sure to write these.
  bool is_exact = false;  // It touches all of its extent.
  bool may_write = false;
  bool is_examined = false;                // It is a launch that writes nothing before or after `written`.
  std::weak_ptr<const Snapshot> snapshot;  // By which a launch can be run again.
};
using TouchPtr = std::shared_ptr<const Touch>;

// Two touches that may conflict.
struct Suspicion {
  TouchPtr earlier;
  TouchPtr later;
  bool is_of_map = false;  // The earlier is a map that has not ended.
};

// With the state's lock.
class Conflicts {
 public:
  // Whether a command would have anything to conflict with.
  static bool may_arise(const Storage& storage, Range bytes, const Timing& timing);

  // Enters the touch. Gives the suspicions that can be judged now.
  std::vector<Suspicion> add(Storage& storage, const TouchPtr& touch, bool minds_maps);
  // Commands behind a user event follow all that the host knows to be complete when it sets that.
  std::vector<Suspicion> open(const Stamp& gate);
  void clear() { held_.clear(); }

 private:
  std::deque<Suspicion> held_;
};

// The offset of one of the bytes that the touch's launch uses, if any. Throws Obstacle if that cannot be
// told.
using Prober =
    std::function<std::optional<uint64_t>(const Touch& touch, const ByteSet& bytes, bool counts_reads)>;

// Without the state's lock.
void judge(const std::vector<Suspicion>& suspicions, const Prober& prober, Findings& findings);

}  // namespace ocltst::memcheck
