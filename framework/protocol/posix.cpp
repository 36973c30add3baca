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
  Descriptor file(checked(memfd_create("ocltst", MFD_CLOEXEC), "cannot make shared memory"));
  checked(ftruncate(file.get(), static_cast<off_t>(size)), "cannot size shared memory");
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

SharedMemory::SharedMemory(size_t size) : SharedMemory(memory_file(size), size) {}

SharedMemory::SharedMemory(Descriptor file, size_t size)
    : file_(std::move(file)),
      size_(size),
      data_(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file_.get(), 0)) {
  if (data_ == MAP_FAILED) checked(-1, "cannot map shared memory");
}

SharedMemory::~SharedMemory() { munmap(data_, size_); }

}  // namespace ocltst::protocol
