#include "worker.hpp"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include <ocltst/host/recorder.hpp>
#include <ocltst/protocol/program_host.hpp>

#include "installation.hpp"
#include "interruption.hpp"

namespace ocltst::runner {

double driver_patience(std::optional<double> timeout_seconds) {
  constexpr double shortest = 10;
  return std::max(timeout_seconds.value_or(default_timeout_seconds), shortest);
}

Worker::Worker(protocol::Configure configuration)
    : configuration_(std::move(configuration)),
      progress_(sizeof(protocol::Progress)),
      recorder_(api::recorder_size) {
  auto [ours, theirs] = protocol::socket_pair();
  channel_ = protocol::Channel(std::move(ours));

  const std::vector passed = {theirs.get(), progress_.descriptor(), recorder_.descriptor(),
                              output_pipe_.write_end()};
  Environment environment = environment_for(configuration_);
  environment[protocol::worker_variable] =
      fmt::format("{} {}", fmt::join(passed, " "), is_under_tool() ? 0 : getpid());
  environment[protocol::scratch_variable] = scratch_.path();
  std::vector<std::string> command = {installed("ocltst-worker")};
  if (is_under_tool()) {
    // No shell stays around the tool, to die of a Ctrl-C that the tool survives. env takes any
    // VARIABLE=value.
    command.insert(command.begin(),
                   {"/bin/sh", "-c", fmt::format("exec env {} \"$1\"", configuration_.under), "--under"});
    lent_keyboard_.emplace();
    std::fflush(stdout);
  }
  process_.emplace(std::move(command), is_under_tool() ? GuardedProcess::terminal : output_pipe_.write_end(),
                   passed, environment);
  theirs = {};
  send(configuration_);
}

void Worker::send(const protocol::Request& request) {
  const std::string message = protocol::encode(request);
  if (is_under_tool()) requests_.push_back(message);
  if (!is_under_tool() || process_id_ != 0) channel_.send(message);
}

void Worker::set_params(const std::map<std::string, std::string>& params) {
  if (params == configuration_.params) return;
  configuration_.params = params;
  send(configuration_);
}

void Worker::ask_to_exit() {
  if (is_under_tool()) {
    send(protocol::Exit{});
  } else {
    channel_.stop_sending();
  }
}

void Worker::greet(const protocol::Started& started) {
  if (process_id_ == 0) process_id_ = started.process;
  for (const std::string& message : requests_) channel_.send(message);
}

double Worker::deadline_in(double seconds) { return watch_time() + seconds; }

protocol::Event Worker::wait_for_event(double deadline, double timeout_seconds, std::string_view doing) {
  for (;; read()) {
    if (auto event = next_event()) return std::move(*event);
    if (has_ended()) {
      auto [death, message, explanation] = post_mortem();
      throw WorkerLost({fmt::format("{}: the worker {}", doing, message), take_output(), std::move(death)});
    }
    if (watch_time() > deadline) kill_for_timeout(timeout_seconds);
    std::vector<pollfd> descriptors;
    add_descriptors(descriptors);
    wait_for_any(descriptors);
  }
}

void Worker::add_descriptors(std::vector<pollfd>& descriptors) const {
  descriptors.push_back({process_->descriptor(), POLLIN, 0});
  descriptors.push_back({output_pipe_.read_end(), POLLIN, 0});
  if (stack_taker_) stack_taker_->add_descriptors(descriptors);
  if (!channel_.is_closed()) descriptors.push_back({channel_.descriptor(), POLLIN, 0});
}

void Worker::read() {
  status_ = process_->status();
  if (const int programs = progress().program_status; status_ == 0 && programs != 0) status_ = programs;
  read_output();
  while (channel_.read(protocol::Channel::Wait::no) && has_ended()) {
  }
  if (!has_ended()) attend_to_stacks();
}

// Only a test program and its descendants share the worker's session. Their threads' ids serve for their own.
pid_t Worker::process_of(pid_t thread) const {
  const bool is_programs = progress().program != 0 && thread > 0 && getsid(thread) == getsid(process_id_);
  return is_programs ? thread : process_id_;
}

void Worker::attend_to_stacks() {
  // A test program may outlive the crash of a process that it started.
  if (const pid_t thread = progress().crashed_thread;
      thread != crashed_thread_ && process_id_ > 0 && !killed_for_) {
    crashed_thread_ = thread;
    stack_taker_.reset();
    if (thread != 0) stack_taker_.emplace(process_of(thread), thread, true);
  }
  if (!stack_taker_ || !stack_taker_->attend()) return;
  if (killed_for_) {
    process_->kill();
  } else {
    // To let it die of its own signal. This repeats, as it may not have stopped itself yet.
    killpg(process_id_, SIGCONT);
    if (crashed_thread_ > 0) ::kill(crashed_thread_, SIGCONT);
  }
}

void Worker::check_on_tool() const {
  if (killed_for_) return;
  if (status_ == W_EXITCODE(0, SIGINT) || status_ == W_EXITCODE(128 + SIGINT, 0)) throw Interrupted(SIGINT);
  if (process_id_ != 0) return;
  throw Refused(
      fmt::format("--under: '{}' {} and never started the worker", configuration_.under, cause_of(*status_)));
}

std::optional<std::string> Worker::tool_exit() const {
  if (!is_under_tool() || killed_for_ || !status_ || !WIFEXITED(*status_)) return std::nullopt;
  return fmt::format("'{}' {}", configuration_.under, cause_of(*status_));
}

void Worker::read_output() {
  if (protocol::unread_bytes(output_pipe_.read_end()) == 0) return;
  progress().output_read = true;
  output_.append(output_pipe_.read_waiting());
}

std::optional<protocol::Event> Worker::next_event() {
  if (sent_garbage_) return std::nullopt;
  std::optional<protocol::Event> event;
  try {
    if (const auto message = channel_.next()) event = protocol::decode<protocol::Event>(*message);
  } catch (const std::exception&) {
    sent_garbage_ = true;
    kill("wrote garbage to the runner's socket");
  }
  if (const auto* refusal = event ? std::get_if<protocol::Refusal>(&*event) : nullptr) {
    if (refusal->lacks_device) throw DeviceMissing(refusal->why);
    throw Refused(refusal->why);
  }
  if (const auto* started = event ? std::get_if<protocol::Started>(&*event) : nullptr) greet(*started);
  if (!event && has_ended() && is_under_tool()) check_on_tool();
  return event;
}

std::string Worker::take_output() {
  read_output();
  progress().output_read = false;
  return output_.take();
}

void Worker::kill_for_timeout(double seconds) {
  if (stack_taker_ && !stack_taker_->stacks()) return;
  // One that crashed has had its stacks read, and gets a moment to die of that.
  constexpr double moment = 60;
  if (killed_for_ || (stack_taker_ && watch_time() < stack_taker_->started() + moment)) return;
  timed_out_ = true;
  killed_for_ = fmt::format("timed out after {:g} s", seconds);
  if (is_under_tool() || process_id_ <= 0 || stack_taker_) return process_->kill();
  const auto threads = recorded_threads(recorder_.data());
  const bool is_in_call = !threads.empty() && !threads.front().in_flight.empty();
  const pid_t program = progress().program;
  const pid_t thread = is_in_call ? threads.front().thread : program != 0 ? program : process_id_;
  stack_taker_.emplace(process_of(thread), thread, false);
}

void Worker::kill(std::string reason) {
  killed_for_ = std::move(reason);
  process_->kill();
}

PostMortem Worker::post_mortem() const {
  const auto tool = tool_exit();
  auto found = examine(status_.value_or(0), tool ? "ended" : killed_for_, progress(), recorder_.data());
  if (tool) found.message += "; " + *tool;
  if (stack_taker_) found.death.stacks = stack_taker_->stacks().value_or("");
  return found;
}

}  // namespace ocltst::runner
