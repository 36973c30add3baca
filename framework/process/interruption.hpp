// Waiting, and the signals that cut it short.
#pragma once

#include <poll.h>

#include <exception>
#include <span>

namespace ocltst::runner {

struct Interrupted : std::exception {
  explicit Interrupted(int number) : signal(number) {}
  const char* what() const noexcept override { return "interrupted"; }
  int signal;
};

// From now on Ctrl-C and its kin make `wait_for_any` throw Interrupted. A second Ctrl-C ends the process.
// Calling it again forgets one that was caught, for a last wait on the way out.
void catch_interruptions();

// While one exists, Ctrl-C at the terminal is for a tool, such as a debugger, and does not end the run.
class LentKeyboard {
 public:
  LentKeyboard();
  LentKeyboard(const LentKeyboard&) = delete;
  LentKeyboard& operator=(const LentKeyboard&) = delete;
  ~LentKeyboard();
};

// Returns when a descriptor is ready, and in any case soon enough to keep time-outs and the screen current.
void wait_for_any(std::span<pollfd> descriptors);

// Ends as `wait_for_any` does.
void pause_for(double seconds);

// The seconds for which the runner has been watching. This all but stands still while the runner is stopped
// (Ctrl-Z) or held up by a pager, since a worker that waits for it meanwhile has not hung.
double watch_time();

}  // namespace ocltst::runner
