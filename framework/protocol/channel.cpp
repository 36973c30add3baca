#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <stdexcept>

#include <ocltst/protocol/channel.hpp>

namespace ocltst::protocol {
namespace {

// A driver may have made the socket non-blocking.
bool waited_for(int socket, short event) {
  pollfd wanted{socket, event, 0};
  return errno == EAGAIN && TEMP_FAILURE_RETRY(poll(&wanted, 1, -1)) > 0;
}

}  // namespace

void Channel::send(std::string_view message) {
  if (message.size() > max_message_size) throw std::runtime_error("a message is over the limit of 256 MiB");
  const auto size = static_cast<uint32_t>(message.size());
  std::string frame(reinterpret_cast<const char*>(&size), sizeof size);
  frame += message;
  for (std::string_view rest = frame; !rest.empty();) {
    const ssize_t sent = TEMP_FAILURE_RETRY(::send(socket_.get(), rest.data(), rest.size(), MSG_NOSIGNAL));
    if (sent < 0 && waited_for(socket_.get(), POLLOUT)) continue;
    if (sent < 0) return;
    rest.remove_prefix(sent);
  }
}

void Channel::stop_sending() { shutdown(socket_.get(), SHUT_WR); }

bool Channel::read(Wait wait) {
  std::array<char, size_t{64} * 1024> portion;
  const int flags = wait == Wait::yes ? 0 : MSG_DONTWAIT;
  ssize_t size = 0;
  do {
    size = TEMP_FAILURE_RETRY(recv(socket_.get(), portion.data(), portion.size(), flags));
  } while (size < 0 && wait == Wait::yes && waited_for(socket_.get(), POLLIN));
  if (size <= 0) {
    closed_ = size == 0 || errno != EAGAIN;
    return false;
  }
  received_.erase(0, std::exchange(consumed_, 0));
  received_.append(portion.data(), size);
  return true;
}

std::optional<std::string_view> Channel::next() {
  const auto rest = std::string_view(received_).substr(consumed_);
  uint32_t size = 0;
  if (rest.size() < sizeof size) return std::nullopt;
  std::memcpy(&size, rest.data(), sizeof size);
  if (size > max_message_size) throw std::runtime_error("a message claims an impossible size");
  if (rest.size() < sizeof size + size) return std::nullopt;
  consumed_ += sizeof size + size;
  return rest.substr(sizeof size, size);
}

}  // namespace ocltst::protocol
