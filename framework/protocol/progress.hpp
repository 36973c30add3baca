// What a worker is doing, in memory shared with the runner, so that a dying worker has nothing to do.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

#include <ocltst/protocol/listing.hpp>

namespace ocltst::protocol {

enum class Phase : uint32_t { start_up, load, list, open, run, close, idle, shut_down };

// A driver may have overwritten the memory, so any value has a name.
inline std::string_view name_of(Phase phase) {
  constexpr std::array names = {"start-up", "load", "list", "open", "run", "close", "idle", "shut-down"};
  const auto index = static_cast<size_t>(phase);
  return index < names.size() ? names[index] : "unknown";
}

// Under -s, several threads write it.
template <size_t longest>
class SharedText {
 public:
  void set(std::string_view text) {
    size_t size = 0;
    for (const char character : text.substr(0, longest))
      characters_[size++].store(character, std::memory_order_relaxed);
    characters_[size].store('\0', std::memory_order_relaxed);
  }
  std::string get() const {
    return {characters_.begin(), std::find(characters_.begin(), characters_.end(), '\0')};
  }

 private:
  std::array<std::atomic<char>, longest + 1> characters_;
};

struct SharedExplanation {
  Explanation get() const { return {rule.get(), cause.get(), extension.get(), severity, use}; }
  void clear() {
    rule.set("");
    cause.set("");
    extension.set("");
    severity.store(0, std::memory_order_relaxed);
    use.store(0, std::memory_order_relaxed);
  }

  SharedText<1000> rule;
  SharedText<200> cause;
  SharedText<200> extension;
  std::atomic<uint32_t> severity;
  std::atomic<uint32_t> use;
};

class Progress {
 public:
  void enter(Phase phase) {
    set_step("");
    phase_.store(phase, std::memory_order_relaxed);
  }
  void set_step(std::string_view name) { step_.set(name); }

  Phase phase() const { return phase_.load(std::memory_order_relaxed); }
  std::string step() const { return step_.get(); }

  // What the running sub-test has said, beyond its test's listing.
  SharedExplanation explanation;

  // The runner sets this before it reads any output. A worker that finds the pipe empty and then this clear
  // knows that its sub-test printed nothing, and need not wait for the runner to take the output.
  std::atomic<bool> output_read;

  // Set by a worker that has crashed, which then stops itself until the runner has its stacks.
  std::atomic<int> crashed_thread;
  std::atomic<int> stack_reader;  // The runner's process id, or 0 under a tool.

  // The test program that the worker stands for, and if the worker has ended with it, its status from
  // waitpid.
  std::atomic<int> program;
  std::atomic<int> program_status;

 private:
  std::atomic<Phase> phase_;
  SharedText<255> step_;
};

}  // namespace ocltst::protocol
