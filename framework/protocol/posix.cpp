#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <system_error>

#include <ocltst/protocol/posix.hpp>

namespace ocltst::protocol {
namespace {

Descriptor memory_file(size_t size) {
  Descriptor file(
      checked(memfd_create("ocltst", MFD_CLOEXEC | MFD_ALLOW_SEALING), "cannot make shared memory"));
  checked(ftruncate(file.get(), static_cast<off_t>(size)), "cannot size shared memory");
  // A stray write to the descriptor then fails, and cannot be read as what the worker did.
  checked(
      lseek(file.get(), 0, SEEK_END) < 0 ? -1 : fcntl(file.get(), F_ADD_SEALS, F_SEAL_GROW | F_SEAL_SHRINK),
      "cannot seal shared memory");
  return file;
}

}  // namespace

int checked(int result, const std::string& doing) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), doing);
  return result;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::pair<Descriptor, Descriptor> socket_pair() {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "cannot make a socket pair");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

size_t unread_bytes(int pipe) {
  int count = 0;
  return ioctl(pipe, FIONREAD, &count) == 0 ? count : 0;
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
  read_end_ = Descriptor(ends[0]);
  write_end_ = Descriptor(ends[1]);
}

std::string Pipe::read_waiting() const {
  std::string bytes(unread_bytes(read_end()), '\0');
  if (bytes.empty()) return bytes;
  bytes.resize(std::max<ssize_t>(TEMP_FAILURE_RETRY(read(read_end(), bytes.data(), bytes.size())), 0));
  return bytes;
}

SharedMemory::SharedMemory(size_t size) : SharedMemory(memory_file(size), size) {}

SharedMemory::SharedMemory(Descriptor file, size_t size)
    : file_(std::move(file)),
      size_(size),
      data_(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file_.get(), 0)) {
  if (data_ == MAP_FAILED) checked(-1, "cannot map shared memory");
}

SharedMemory::~SharedMemory() { munmap(data_, size_); }

}  // namespace ocltst::protocol
