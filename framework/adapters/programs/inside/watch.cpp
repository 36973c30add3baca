// Preloaded into a test program, which then crashes as a worker does: it waits until the runner has its
// stacks.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include <ocltst/protocol/program_host.hpp>

#include "../../../worker/crash_handler.hpp"

namespace ocltst::programs {
namespace {

[[gnu::constructor]] void watch_process() {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);  // A crash would lose what is buffered.
  const char* path = std::getenv(protocol::progress_variable);
  const int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
  if (file < 0) return;
  void* memory = mmap(nullptr, sizeof(protocol::Progress), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  if (memory == MAP_FAILED) return;
  auto& progress = *static_cast<protocol::Progress*>(memory);
  if (const pid_t runner = progress.stack_reader) worker::stop_at_crashes(progress, runner);
}

}  // namespace
}  // namespace ocltst::programs
