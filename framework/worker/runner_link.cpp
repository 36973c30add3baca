#include "runner_link.hpp"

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
  while (channel_.read(protocol::Channel::Wait::no)) {
    while (channel_.next()) {
    }
  }
}

std::optional<protocol::Request> RunnerLink::receive() {
  do {
    if (const auto message = channel_.next()) return protocol::decode<protocol::Request>(*message);
  } while (channel_.read(protocol::Channel::Wait::yes));
  return std::nullopt;
}

void RunnerLink::send(const protocol::Event& event) {
  const std::string message = protocol::encode(event);
  const std::scoped_lock lock(sending_);
  channel_.send(message);
}

void RunnerLink::remark(protocol::Remark::Kind kind, std::string_view text) {
  send(protocol::Remark{kind, protocol::capped(text)});
}

void RunnerLink::finish(protocol::Finished finished) {
  std::fflush(stdout);  // A module may have turned buffering back on.
  finished.has_output = protocol::unread_bytes(output_pipe_.get()) > 0 || progress().output_read;
  send(finished);
  if (finished.has_output) receive();
}

}  // namespace ocltst::worker
