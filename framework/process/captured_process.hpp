#pragma once

#include <poll.h>

#include <ocltst/protocol/capped_text.hpp>

#include "guarded_process.hpp"

namespace ocltst::runner {

// A guarded process with a time limit, whose two output streams are collected.
class CapturedProcess {
 public:
  CapturedProcess(std::vector<std::string> command, const Environment& environment, double timeout_seconds);

  void add_descriptors(std::vector<pollfd>& descriptors) const;
  // Takes in output and enforces the limit. Gives the status, as from waitpid, once the process has ended.
  std::optional<int> attend();
  // Attends to it until then.
  int wait();

  bool timed_out() const { return timed_out_; }
  std::string take_output() { return output_.take(); }

 private:
  protocol::Pipe pipe_;
  GuardedProcess process_;
  double deadline_;
  protocol::CappedText output_;
  bool timed_out_ = false;
};

}  // namespace ocltst::runner
