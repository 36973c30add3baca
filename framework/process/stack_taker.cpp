#include "stack_taker.hpp"

#include <csignal>

#include "installation.hpp"
#include "interruption.hpp"

namespace ocltst::runner {

StackTaker::StackTaker(pid_t process, pid_t first_thread, bool has_crashed) : started_(watch_time()) {
  kill(process, SIGSTOP);
  constexpr double patience_seconds = 30;  // A debug build of LLVM has gigabytes to read.
  // Some distributions name a server there, from which libdw would download symbols.
  const Environment offline = {{"DEBUGINFOD_URLS", ""}};
  helper_.emplace(std::vector<std::string>{installed("ocltst-stacks"), std::to_string(process),
                                           std::to_string(first_thread), has_crashed ? "crashed" : "running"},
                  offline, patience_seconds);
}

void StackTaker::add_descriptors(std::vector<pollfd>& descriptors) const {
  if (!stacks_) helper_->add_descriptors(descriptors);
}

const std::optional<std::string>& StackTaker::attend() {
  if (stacks_ || !helper_->attend()) return stacks_;
  stacks_ = helper_->take_output();
  if (helper_->timed_out()) *stacks_ += "Reading the stacks took too long, and was given up.\n";
  return stacks_;
}

}  // namespace ocltst::runner
