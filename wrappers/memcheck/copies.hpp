// Room on the device for a launch's regions, and a kernel of memcheck's own that is given those.
#pragma once

#include <functional>

#include "launch.hpp"
#include "workshop.hpp"

namespace ocltst::memcheck {

// Every member may throw Obstacle.
class Copies {
 public:
  // `spare` asks for more room.
  Copies(Workshop& workshop, const Launch& launch, std::vector<uint64_t> spare = {});
  // Waits for the queue, which may be using memory of the host's.
  ~Copies();

  const capture::Extent& of_region(size_t index) const { return regions_[index]; }
  const capture::Extent& spare(size_t index) const { return spare_[index]; }

  // The launch's kernel, with `prefix` before its source if that is not empty.
  OwnedKernel kernel(const std::string& prefix = "", const std::string& options = "");
  // It does not wait.
  void enqueue(cl_kernel kernel, const std::vector<size_t>& offset);

 private:
  capture::Extent allocate(const Region& region);
  cl_mem make_buffer(size_t size);
  cl_mem make_image(const Memory& model, cl_mem parent);
  cl_mem object_for(const MemoryPtr& memory, size_t region);
  cl_int set_argument(cl_kernel kernel, cl_uint index, size_t region);

  Workshop& workshop_;
  const Launch& launch_;
  cl_command_queue queue_;
  std::vector<capture::Extent> regions_;
  std::vector<capture::Extent> spare_;
  std::vector<std::shared_ptr<void>> allocations_;
  std::vector<OwnedMemory> owned_;
  std::map<MemoryPtr, cl_mem> objects_;
};

}  // namespace ocltst::memcheck
