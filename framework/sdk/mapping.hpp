#pragma once

#include <cstdint>
#include <utility>

#include "opencl.hpp"

namespace ocltst {

// Owns what a map of a buffer or an image returned, so that a sub-test that ends early still unmaps it.
class Mapping {
 public:
  Mapping(cl::CommandQueue queue, cl::Memory object, void* mapped)
      : queue_(std::move(queue)), object_(std::move(object)), mapped_(mapped) {}
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() {
    if (mapped_) clEnqueueUnmapMemObject(queue_(), object_(), mapped_, 0, nullptr, nullptr);
  }

  uint8_t* data() const { return static_cast<uint8_t*>(mapped_); }
  // Gives up the pointer, to a test that unmaps it in its own way.
  void* release() { return std::exchange(mapped_, nullptr); }
  // Enqueues the unmap. It does not wait.
  void unmap() { queue_.enqueueUnmapMemObject(object_, release()); }

 private:
  cl::CommandQueue queue_;
  cl::Memory object_;
  void* mapped_;
};

}  // namespace ocltst
