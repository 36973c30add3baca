#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include <ocltst/protocol/posix.hpp>

#include "environment.hpp"

namespace ocltst::runner {

// A program run under ocltst-guard, so that neither it nor any process it starts outlives the runner.
class GuardedProcess {
 public:
  // As `output`: the program shares the runner's three streams, and its terminal.
  static constexpr int terminal = -1;

  // Its standard output and error go to `output`, and it keeps the descriptors `passed` under their numbers.
  GuardedProcess(std::vector<std::string> command, int output, const std::vector<int>& passed,
                 const Environment& environment = {});
  GuardedProcess(const GuardedProcess&) = delete;
  GuardedProcess& operator=(const GuardedProcess&) = delete;
  ~GuardedProcess();

  // Waits briefly for the end. One that is stuck inside a kernel driver is left to its guard.
  void kill();

  // As from waitpid, once the program and all that it started have ended.
  std::optional<int> status();

  // Becomes readable at the end.
  int descriptor() const { return lifeline_.get(); }

 private:
  void wait(int milliseconds);

  protocol::Descriptor lifeline_;
  pid_t guard_ = 0;
  std::optional<int> status_;
};

}  // namespace ocltst::runner
