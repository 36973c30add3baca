#pragma once

#include <unistd.h>

#include <mutex>
#include <optional>

#include <ocltst/protocol/channel.hpp>
#include <ocltst/protocol/messages.hpp>
#include <ocltst/protocol/progress.hpp>

namespace ocltst::worker {

// The worker's end of everything that joins it to the runner.
class RunnerLink {
 public:
  RunnerLink(protocol::Descriptor channel, protocol::Descriptor progress, protocol::Descriptor output_pipe);

  // Drops what a worker that a debugger has since replaced with this one left unread.
  void forget_earlier_start();

  // Nothing once the runner wants the worker to exit.
  std::optional<protocol::Request> receive();

  // A forked child shares all this with the worker, but does not speak for it.
  bool is_in_child() const { return getpid() != worker_process_; }

  // From any thread.
  void send(const protocol::Event& event);
  void remark(protocol::Remark::Kind kind, std::string_view text, std::string_view code = {});

  // Ends a sub-test. If it printed anything, waits until the runner has told that from the next one's output.
  void finish(protocol::Finished finished);

  protocol::Progress& progress() { return *static_cast<protocol::Progress*>(progress_.data()); }
  int progress_fd() const { return progress_.descriptor(); }

 private:
  void reopen_standard_streams() const;

  pid_t worker_process_ = getpid();
  protocol::Channel channel_;
  protocol::SharedMemory progress_;
  protocol::Descriptor output_pipe_;
  std::mutex sending_;
};

}  // namespace ocltst::worker
