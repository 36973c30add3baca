#include "clock.hpp"

#include <fstream>
#include <string>

namespace ocltst::trace {
namespace {

// The kernel keeps time by the cycle counter only where it is steady and the same on all cores.
bool kernel_trusts_cycle_counter() {
  std::string source;
  std::ifstream("/sys/devices/system/clocksource/clocksource0/current_clocksource") >> source;
  return source == "tsc";
}

}  // namespace

uint64_t nanoseconds_of(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<uint64_t>(now.tv_sec) * 1'000'000'000 + now.tv_nsec;
}

Clock::Clock() : counts_cycles_(kernel_trusts_cycle_counter()), first_(read_both()) {}

// The tightest of a few tries, since the thread may be interrupted between the two clocks.
Clock::Reading Clock::read_both() const {
  Reading best{};
  uint64_t narrowest = UINT64_MAX;
  for (int attempt = 0; attempt < 3; ++attempt) {
    const uint64_t before = tick();
    const uint64_t nanoseconds = nanoseconds_of(CLOCK_MONOTONIC);
    const uint64_t width = tick() - before;
    if (width >= narrowest) continue;
    narrowest = width;
    best = {before + width / 2, nanoseconds};
  }
  return best;
}

double Clock::nanoseconds_per_tick() const {
  if (!counts_cycles_) return 1;
  const Reading now = read_both();
  return static_cast<double>(now.nanoseconds - first_.nanoseconds) /
         static_cast<double>(now.tick - first_.tick);
}

}  // namespace ocltst::trace
