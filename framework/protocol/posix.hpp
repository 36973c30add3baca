// Owners of the descriptors and shared memory that join a runner to its workers.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <utility>

namespace ocltst::protocol {

// Returns `result`, or throws the error in errno if it is negative.
int checked(int result, const std::string& doing);

class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

std::pair<Descriptor, Descriptor> socket_pair();

// The number of bytes waiting in a pipe, asked at either end.
size_t unread_bytes(int pipe);

// Holding both ends means that the pipe never reports a hang-up.
class Pipe {
 public:
  Pipe();

  int read_end() const { return read_end_.get(); }
  int write_end() const { return write_end_.get(); }
  // Only what is in the pipe now, so that an endless flood cannot hold the reader.
  std::string read_waiting() const;

 private:
  Descriptor read_end_;
  Descriptor write_end_;
};

class SharedMemory {
 public:
  // New, zeroed memory, which another process maps through `descriptor()`.
  explicit SharedMemory(size_t size);
  SharedMemory(Descriptor file, size_t size);
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;
  ~SharedMemory();

  void* data() const { return data_; }
  int descriptor() const { return file_.get(); }

 private:
  Descriptor file_;
  size_t size_;
  void* data_;
};

}  // namespace ocltst::protocol
