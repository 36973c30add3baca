#include "guarded_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

#include "installation.hpp"

namespace ocltst::runner {

GuardedProcess::GuardedProcess(std::vector<std::string> command, int output, const std::vector<int>& passed,
                               const Environment& environment) {
  auto [ours, theirs] = protocol::socket_pair();
  lifeline_ = std::move(ours);
  command.insert(command.begin(), {installed("ocltst-guard").string(), std::to_string(theirs.get()),
                                   output == terminal ? "terminal" : "apart"});

  // A parent that ignores this would pass that on, and the kernel would then discard exit statuses.
  std::signal(SIGCHLD, SIG_DFL);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (output != terminal) {
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  }
  // Copying a descriptor onto itself clears its close-on-exec flag.
  posix_spawn_file_actions_adddup2(&actions, theirs.get(), theirs.get());
  for (const int descriptor : passed) posix_spawn_file_actions_adddup2(&actions, descriptor, descriptor);
  const int error = posix_spawn(&guard_, command[0].c_str(), &actions, nullptr, StringArray(command).get(),
                                StringArray(environment).get());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
}

GuardedProcess::~GuardedProcess() { kill(); }

void GuardedProcess::kill() {
  if (status_) return;
  shutdown(lifeline_.get(), SHUT_WR);
  constexpr int patience_ms = 5000;
  wait(patience_ms);
  if (!status_) status_ = W_EXITCODE(0, SIGKILL);
}

std::optional<int> GuardedProcess::status() {
  if (!status_) wait(0);
  return status_;
}

void GuardedProcess::wait(int milliseconds) {
  pollfd end{lifeline_.get(), POLLIN, 0};
  if (TEMP_FAILURE_RETRY(poll(&end, 1, milliseconds)) <= 0) return;
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(guard_, &status, 0));
  status_ = status;
}

}  // namespace ocltst::runner
