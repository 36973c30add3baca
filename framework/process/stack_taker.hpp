#pragma once

#include <sys/types.h>

#include "captured_process.hpp"

namespace ocltst::runner {

// Stops a process and has ocltst-stacks read its stacks, while the runner goes on with its other workers.
class StackTaker {
 public:
  // `first_thread` heads the text. `has_crashed` says that it is waiting in the worker's signal handler.
  StackTaker(pid_t process, pid_t first_thread, bool has_crashed);

  void add_descriptors(std::vector<pollfd>& descriptors) const;
  // The stacks, or why there are none, once the helper has ended.
  const std::optional<std::string>& attend();

  const std::optional<std::string>& stacks() const { return stacks_; }
  double started() const { return started_; }

 private:
  double started_;
  std::optional<CapturedProcess> helper_;
  std::optional<std::string> stacks_;
};

}  // namespace ocltst::runner
