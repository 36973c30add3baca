// ocltst-worker CHANNEL PROGRESS RECORDER OUTPUT, all numbers of descriptors that the runner passed on.
#include <fcntl.h>

#include <cstdio>
#include <cstdlib>
#include <exception>

#include "runner_link.hpp"
#include "worker.hpp"

namespace {

// A program that a test or a driver starts has no business with these.
int inherited(const char* number) {
  const int descriptor = std::atoi(number);
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  return descriptor;
}

}  // namespace

int main(int count, char** arguments) try {
  using ocltst::protocol::Descriptor;
  if (count != 5) {
    std::fputs("ocltst-worker is a part of ocltst, which starts it\n", stderr);
    return 2;
  }
  // A crash would lose what is buffered.
  std::setvbuf(stdout, nullptr, _IONBF, 0);

  // Never destroyed, since a driver's threads may report through them until the process is gone.
  static auto* const runner =
      new ocltst::worker::RunnerLink(Descriptor(inherited(arguments[1])), Descriptor(inherited(arguments[2])),
                                     Descriptor(inherited(arguments[4])));
  static auto* const worker = new ocltst::worker::Worker(*runner, inherited(arguments[3]));
  worker->serve();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "ocltst-worker: %s\n", error.what());
  return 2;
}
