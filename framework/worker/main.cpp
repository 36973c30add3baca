// ocltst-worker takes no arguments, so that any tool can start it. See protocol::worker_variable.
#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <sstream>

#include "crash_handler.hpp"
#include "runner_link.hpp"
#include "worker.hpp"

int main() try {
  using ocltst::protocol::Descriptor;
  const char* given = std::getenv(ocltst::protocol::worker_variable);
  std::istringstream numbers(given == nullptr ? "" : given);
  int channel = 0, progress = 0, recorder = 0, output = 0;
  pid_t stack_reader = 0;
  if (!(numbers >> channel >> progress >> recorder >> output >> stack_reader)) {
    std::fputs("ocltst-worker is a part of ocltst, which starts it\n", stderr);
    return 2;
  }
  // A program that a test or a driver starts has no business with these.
  unsetenv(ocltst::protocol::worker_variable);
  for (const int descriptor : {channel, progress, recorder, output}) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  // A crash would lose what is buffered.
  std::setvbuf(stdout, nullptr, _IONBF, 0);

  // Never destroyed, since a driver's threads may report through them until the process is gone.
  static auto* const runner =
      new ocltst::worker::RunnerLink(Descriptor(channel), Descriptor(progress), Descriptor(output));
  if (stack_reader == 0) {
    runner->forget_earlier_start();
  } else {
    ocltst::worker::stop_at_crashes(runner->progress(), stack_reader);
  }
  runner->send(ocltst::protocol::Started{getpid()});
  static auto* const worker = new ocltst::worker::Worker(*runner, recorder);
  worker->serve();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "ocltst-worker: %s\n", error.what());
  return 2;
}
