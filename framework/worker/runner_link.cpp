#include "runner_link.hpp"

#include <fcntl.h>
#include <poll.h>

#include <array>
#include <cstdio>

#include <ocltst/protocol/capped_text.hpp>

namespace ocltst::worker {

RunnerLink::RunnerLink(protocol::Descriptor channel, protocol::Descriptor progress,
                       protocol::Descriptor output_pipe)
    : channel_(std::move(channel)),
      progress_(std::move(progress), sizeof(protocol::Progress)),
      output_pipe_(std::move(output_pipe)) {}

void RunnerLink::forget_earlier_start() {
  progress().enter(protocol::Phase::start_up);
  progress().explanation.clear();
  while (channel_.read(protocol::Channel::Wait::no)) {
    while (channel_.next()) {
    }
  }
}

std::optional<protocol::Request> RunnerLink::receive() {
  if (is_in_child()) _exit(0);
  do {
    if (const auto message = channel_.next()) return protocol::decode<protocol::Request>(*message);
  } while (channel_.read(protocol::Channel::Wait::yes));
  return std::nullopt;
}

void RunnerLink::send(const protocol::Event& event) {
  if (is_in_child()) return;
  const std::string message = protocol::encode(event);
  const std::scoped_lock lock(sending_);
  channel_.send(message);
}

void RunnerLink::remark(protocol::Remark::Kind kind, std::string_view text, std::string_view code) {
  protocol::Remark remark{.kind = kind, .text = protocol::capped(text), .code = protocol::capped(code)};
  if (kind == protocol::Remark::Kind::failure) remark.explanation = progress().explanation.get();
  send(remark);
}

void RunnerLink::finish(protocol::Finished finished) {
  std::fflush(stdout);  // A module may have turned buffering back on.
  finished.has_output = protocol::unread_bytes(output_pipe_.get()) > 0 || progress().output_read;
  send(finished);
  if (finished.has_output) receive();
  reopen_standard_streams();
}

// Else the next sub-test's output would be lost, or go into the first file that it opens.
void RunnerLink::reopen_standard_streams() const {
  std::array<pollfd, 3> streams{{{STDIN_FILENO}, {STDOUT_FILENO}, {STDERR_FILENO}}};
  if (poll(streams.data(), streams.size(), 0) <= 0) return;
  for (const pollfd& stream : streams) {
    if ((stream.revents & POLLNVAL) == 0) continue;
    stream.fd == STDIN_FILENO ? open("/dev/null", O_RDONLY) : dup2(output_pipe_.get(), stream.fd);
  }
}

}  // namespace ocltst::worker
