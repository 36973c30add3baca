#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <ocltst/protocol/posix.hpp>

namespace ocltst::protocol {

// Carries whole messages over a stream socket.
class Channel {
 public:
  static constexpr size_t max_message_size = size_t{256} << 20;
  enum class Wait { no, yes };

  explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}

  // A message to a peer that is gone is dropped: its end is noticed when reading.
  void send(std::string_view message);
  void stop_sending();

  // Takes in a portion of what has arrived, and says whether there was any.
  bool read(Wait wait);
  // The next whole message taken in, good until the next `read`. Throws if the stream is not messages.
  std::optional<std::string_view> next();

  bool is_closed() const { return closed_; }
  int descriptor() const { return socket_.get(); }

 private:
  Descriptor socket_;
  std::string received_;
  size_t consumed_ = 0;
  bool closed_ = false;
};

}  // namespace ocltst::protocol
