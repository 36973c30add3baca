#include <fmt/core.h>

#include <ocltst/api/recorder.hpp>
#include <ocltst/runner/installation.hpp>
#include <ocltst/runner/interruption.hpp>
#include <ocltst/runner/worker.hpp>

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
  std::vector<std::string> command = {installed("ocltst-worker")};
  for (const int descriptor : passed) command.push_back(std::to_string(descriptor));
  process_.emplace(std::move(command), output_pipe_.write_end(), passed, environment_for(configuration_));
  theirs = {};
  send(configuration_);
}

void Worker::send(const protocol::Request& request) { channel_.send(protocol::encode(request)); }

double Worker::deadline_in(double seconds) { return watch_time() + seconds; }

protocol::Event Worker::wait_for_event(double deadline, double timeout_seconds, std::string_view doing) {
  for (;; read()) {
    if (auto event = next_event()) return std::move(*event);
    if (has_ended()) {
      auto [death, message] = post_mortem();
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
  if (!channel_.is_closed()) descriptors.push_back({channel_.descriptor(), POLLIN, 0});
}

void Worker::read() {
  status_ = process_->status();
  read_output();
  while (channel_.read(protocol::Channel::Wait::no) && has_ended()) {
  }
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
  if (const auto* refusal = event ? std::get_if<protocol::Refusal>(&*event) : nullptr)
    throw Refused(refusal->why);
  return event;
}

std::string Worker::take_output() {
  read_output();
  progress().output_read = false;
  return output_.take();
}

void Worker::kill_for_timeout(double seconds) {
  if (killed_for_) return;
  timed_out_ = true;
  kill(fmt::format("timed out after {:g} s", seconds));
}

void Worker::kill(std::string reason) {
  killed_for_ = std::move(reason);
  process_->kill();
}

PostMortem Worker::post_mortem() const {
  return examine(status_.value_or(0), killed_for_, progress(), recorder_.data());
}

}  // namespace ocltst::runner
