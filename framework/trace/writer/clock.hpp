// The clock of records. Two readings of the system's clock would cost more than all else in a traced call.
#pragma once

#include <cstdint>
#include <ctime>

namespace ocltst::trace {

uint64_t nanoseconds_of(clockid_t clock);

class Clock {
 public:
  Clock();

  uint64_t tick() const {
#ifdef __x86_64__
    if (counts_cycles_) return __builtin_ia32_rdtsc();
#endif
    return nanoseconds_of(CLOCK_MONOTONIC);
  }

  // Measured from construction until now, so it gets better with time.
  double nanoseconds_per_tick() const;

 private:
  struct Reading {
    uint64_t tick;
    uint64_t nanoseconds;
  };
  Reading read_both() const;

  bool counts_cycles_;
  Reading first_;
};

}  // namespace ocltst::trace
