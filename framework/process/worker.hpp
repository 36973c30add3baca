#pragma once

#include <poll.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <ocltst/protocol/capped_text.hpp>
#include <ocltst/protocol/channel.hpp>
#include <ocltst/protocol/messages.hpp>
#include <ocltst/protocol/progress.hpp>

#include "guarded_process.hpp"
#include "interruption.hpp"
#include "post_mortem.hpp"
#include "stack_taker.hpp"
#include "temporary_folder.hpp"

namespace ocltst::runner {

inline constexpr double default_timeout_seconds = 60;

// The time allowed for a driver to start or stop, which a short --timeout for sub-tests must not cut.
double driver_patience(std::optional<double> timeout_seconds);

// A worker declined a request, and has exited.
struct Refused : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A worker did not find the device that it was to use, and ran nothing.
struct DeviceMissing : Refused {
  using Refused::Refused;
};

// A worker died or hung over a request.
struct WorkerLost : std::runtime_error {
  explicit WorkerLost(results::Problem what_happened)
      : std::runtime_error(what_happened.message), problem(std::move(what_happened)) {}
  results::Problem problem;
};

// The runner's end of one worker process. Nothing that comes from it is trusted.
class Worker {
 public:
  explicit Worker(protocol::Configure configuration);

  const protocol::Configure& configuration() const { return configuration_; }

  // For the batches that follow.
  void set_params(const std::map<std::string, std::string>& params);

  void send(const protocol::Request& request);

  template <typename Answer>
  Answer ask(const protocol::Request& request, double timeout_seconds, std::string_view doing) {
    send(request);
    return await<Answer>(timeout_seconds, doing);
  }

  // `doing` opens the message of a WorkerLost.
  template <typename Answer>
  Answer await(double timeout_seconds, std::string_view doing) {
    for (const double deadline = deadline_in(timeout_seconds);;) {
      auto event = wait_for_event(deadline, timeout_seconds, doing);
      if (auto* answer = std::get_if<Answer>(&event)) return std::move(*answer);
    }
  }

  // For a loop over several workers: wait on the descriptors, `read`, then take events until there are none.
  void add_descriptors(std::vector<pollfd>& descriptors) const;
  void read();
  // Throws Refused in place of a Refusal, or if a tool has ended and never started the worker.
  std::optional<protocol::Event> next_event();

  // What was printed since the last call.
  std::string take_output();

  void ask_to_exit();
  // It ends once its stacks have been read.
  void kill_for_timeout(double seconds);

  // As of the last `read`, which then also took in all that the worker sent.
  bool has_ended() const { return status_.has_value(); }
  bool ended_well() const { return status_ == 0 && !killed_for_; }
  bool timed_out() const { return timed_out_; }
  protocol::Phase phase() const { return progress().phase(); }
  PostMortem post_mortem() const;
  // It has crashed or hung, and its stacks are being read.
  bool is_dying() const { return stack_taker_.has_value(); }
  // The watch_time at which it stopped working.
  double ended_at() const { return stack_taker_ ? stack_taker_->started() : watch_time(); }

  bool is_under_tool() const { return !configuration_.under.empty(); }
  // Such as "'valgrind' exited with code 9", unless a signal or the runner ended the tool.
  std::optional<std::string> tool_exit() const;

 private:
  static double deadline_in(double seconds);
  protocol::Event wait_for_event(double deadline, double timeout_seconds, std::string_view doing);
  void read_output();
  void attend_to_stacks();
  pid_t process_of(pid_t thread) const;
  void check_on_tool() const;
  void greet(const protocol::Started& started);
  void kill(std::string reason);
  protocol::Progress& progress() const { return *static_cast<protocol::Progress*>(progress_.data()); }

  protocol::Configure configuration_;
  protocol::SharedMemory progress_;
  protocol::SharedMemory recorder_;
  protocol::Channel channel_{protocol::Descriptor()};
  protocol::Pipe output_pipe_;
  protocol::CappedText output_;
  std::optional<LentKeyboard> lent_keyboard_;
  TemporaryFolder scratch_{TemporaryFolder::Unmade()};
  std::optional<GuardedProcess> process_;
  pid_t process_id_ = 0;  // Once it has started.
  std::optional<StackTaker> stack_taker_;
  pid_t crashed_thread_ = 0;
  std::vector<std::string> requests_;  // Under a tool, which may start the worker any number of times.
  std::optional<int> status_;
  std::optional<std::string> killed_for_;
  bool timed_out_ = false;
  bool sent_garbage_ = false;
};

}  // namespace ocltst::runner
