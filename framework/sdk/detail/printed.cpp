#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <mutex>
#include <system_error>

#include <ocltst/sdk/printed.hpp>

namespace ocltst {
namespace {

struct OwnedDescriptor {
  explicit OwnedDescriptor(int opened) : number(opened) {
    if (number < 0) throw std::system_error(errno, std::generic_category(), "cannot catch standard output");
  }
  OwnedDescriptor(const OwnedDescriptor&) = delete;
  ~OwnedDescriptor() { close(number); }

  int number;
};

// Drivers print both through stdio and straight to the descriptor.
class Redirection {
 public:
  explicit Redirection(int target) { send_output_to(target); }
  ~Redirection() { send_output_to(original_.number); }

 private:
  static void send_output_to(int target) {
    std::fflush(stdout);
    dup2(target, STDOUT_FILENO);
  }

  OwnedDescriptor original_{fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)};
};

}  // namespace

std::string printed_by(const std::function<void()>& action) {
  static std::mutex turn;
  const OwnedDescriptor file(memfd_create("printed", MFD_CLOEXEC));
  // Or two threads of a driver could write at the same offset.
  fcntl(file.number, F_SETFL, O_APPEND);
  {
    const std::lock_guard lock(turn);
    const Redirection redirection(file.number);
    action();
  }
  std::string text;
  std::array<char, 4096> block;
  for (ssize_t size = 0; (size = pread(file.number, block.data(), block.size(), text.size())) > 0;) {
    text.append(block.data(), size);
  }
  return text;
}

}  // namespace ocltst
