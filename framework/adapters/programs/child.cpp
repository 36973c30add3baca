#include "child.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace ocltst::programs {

Child::Child(const std::filesystem::path& program, Words arguments, const runner::Environment& environment) {
  std::array<int, 2> ends{};
  protocol::checked(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
  output_ = protocol::Descriptor(ends[0]);
  const protocol::Descriptor write_end(ends[1]);
  arguments.insert(arguments.begin(), program);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, write_end.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, write_end.get(), STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, program.parent_path().c_str());
  const int error = posix_spawn(&id_, program.c_str(), &actions, nullptr,
                                runner::StringArray(arguments).get(), runner::StringArray(environment).get());
  posix_spawn_file_actions_destroy(&actions);
  if (error == 0) return;
  const bool lacks_interpreter = error == ENOENT && exists(program);
  throw std::runtime_error(
      fmt::format("cannot start {}: {}", program.string(),
                  lacks_interpreter ? "its interpreter is missing" : std::strerror(error)));
}

int Child::wait(const std::function<void(std::string_view)>& take) {
  constexpr int moment_ms = 50;
  pollfd stream{output_.get(), POLLIN, 0};
  for (int status = 0, patience_ms = moment_ms;; patience_ms = std::min(patience_ms + 1, moment_ms)) {
    poll(&stream, 1, patience_ms);
    // A process that it started may keep the pipe open for ever, and it may close the pipe long before its
    // end.
    const pid_t ended = protocol::checked(waitpid(id_, &status, WNOHANG), "cannot wait for the program");
    std::string bytes(protocol::unread_bytes(output_.get()), '\0');
    if (!bytes.empty()) bytes.resize(std::max<ssize_t>(read(output_.get(), bytes.data(), bytes.size()), 0));
    take(bytes);
    if (ended == id_) return status;
    if (bytes.empty() && (stream.revents & POLLHUP) != 0) {
      stream.fd = -1;
      patience_ms = 0;
    }
  }
}

}  // namespace ocltst::programs
