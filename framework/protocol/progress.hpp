// What a worker is doing, in memory shared with the runner, so that a dying worker has nothing to do.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

namespace ocltst::protocol {

enum class Phase : uint32_t { start_up, load, list, open, run, close, idle, shut_down };

// A driver may have overwritten the memory, so any value has a name.
inline std::string_view name_of(Phase phase) {
  constexpr std::array names = {"start-up", "load", "list", "open", "run", "close", "idle", "shut-down"};
  const auto index = static_cast<size_t>(phase);
  return index < names.size() ? names[index] : "unknown";
}

class Progress {
 public:
  void enter(Phase phase) {
    set_step("");
    phase_.store(phase, std::memory_order_relaxed);
  }
  void set_step(std::string_view name) {
    size_t size = 0;
    for (const char character : name.substr(0, step_.size() - 1))
      step_[size++].store(character, std::memory_order_relaxed);
    step_[size].store('\0', std::memory_order_relaxed);
  }

  Phase phase() const { return phase_.load(std::memory_order_relaxed); }
  std::string step() const { return {step_.begin(), std::find(step_.begin(), step_.end(), '\0')}; }

  // The runner sets this before it reads any output. A worker that finds the pipe empty and then this clear
  // knows that its sub-test printed nothing, and need not wait for the runner to take the output.
  std::atomic<bool> output_read;

  // Set by a worker that has crashed, which then stops itself until the runner has its stacks.
  std::atomic<int> crashed_thread;

 private:
  std::atomic<Phase> phase_;
  std::array<std::atomic<char>, 256> step_;  // Under -s, several threads write it.
};

}  // namespace ocltst::protocol
