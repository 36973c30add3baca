// A program under wrappers that does one job after another. Its last argument is the number of a socket, from
// which it reads a byte before each job, and to which it writes one after it.
#pragma once

#include <poll.h>

#include <ocltst/process/guarded_process.hpp>
#include <ocltst/protocol/capped_text.hpp>

#include "program_session.hpp"

namespace ocltst::runner {

class StandingProgram {
 public:
  explicit StandingProgram(const Program& program);

  void start_job(double timeout_seconds);
  void add_descriptors(std::vector<pollfd>& descriptors) const;
  // Gives the outcome once the job or the process has ended. A job that ends has the exit code 0, and no
  // notes.
  std::optional<ProgramOutcome> attend();
  bool has_ended() { return has_timed_out_ || process_.status().has_value(); }

 private:
  ProgramSession session_;
  protocol::Pipe pipe_;
  std::pair<protocol::Descriptor, protocol::Descriptor> sockets_ = protocol::socket_pair();
  GuardedProcess process_;
  protocol::CappedText output_;
  double started_ = 0;
  double timeout_seconds_ = 0;
  bool has_timed_out_ = false;
};

}  // namespace ocltst::runner
