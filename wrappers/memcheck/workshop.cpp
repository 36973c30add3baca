#include "workshop.hpp"

#include <thread>

#include "callbacks.hpp"

namespace ocltst::memcheck {
namespace {

constexpr size_t most_programs = 32;

uint64_t aligned_size(uint64_t size) { return (size + 4095) / 4096 * 4096; }

}  // namespace

cl_command_queue Workshop::queue() {
  if (queue_) return queue_.get();
  cl_int status = CL_SUCCESS;
  queue_.reset(driver().clCreateCommandQueue(context, device, 0, &status));
  require(status, "making a queue");
  return queue_.get();
}

// Empty if they do not fit.
std::vector<capture::Extent> Workshop::fit(std::span<const uint64_t> sizes) const {
  std::vector<capture::Extent> places;
  auto slab = slabs_.begin();
  uint64_t used = 0;
  for (const uint64_t size : sizes) {
    for (; slab != slabs_.end() && used + size > slab->size; ++slab) used = 0;
    if (slab == slabs_.end()) return {};
    places.push_back({reinterpret_cast<api::Word>(slab->buffer.get()), used});
    used += aligned_size(size);
  }
  return places;
}

std::vector<capture::Extent> Workshop::room(std::span<const uint64_t> sizes) {
  if (auto places = fit(sizes); places.size() == sizes.size()) return places;
  clear();
  const auto largest = ask<cl_ulong>(driver().clGetDeviceInfo, device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  std::vector<uint64_t> slab_sizes;
  for (const uint64_t size : sizes) {
    if (slab_sizes.empty() || slab_sizes.back() + aligned_size(size) > largest) slab_sizes.push_back(0);
    slab_sizes.back() += aligned_size(size);
  }
  for (const uint64_t size : slab_sizes) {
    cl_int status = CL_SUCCESS;
    OwnedMemory buffer(driver().clCreateBuffer(context, CL_MEM_READ_WRITE, size, nullptr, &status));
    require(status, "making room for copies of its memory");
    slabs_.push_back({std::move(buffer), size});
  }
  return fit(sizes);
}

void Workshop::tidy() {
  uint64_t size = 0;
  for (const Slab& slab : slabs_) size += slab.size;
  if (size > ask<cl_ulong>(driver().clGetDeviceInfo, device, CL_DEVICE_GLOBAL_MEM_SIZE) / 4) clear();
}

// The program's next buffer may get this memory, and must not find poison in it.
void Workshop::clear() {
  if (!callbacks::may_wait_here()) return slabs_.clear();
  const cl_uint4 zero{};
  for (const Slab& slab : slabs_) {
    if (queue_)
      driver().clEnqueueFillBuffer(queue_.get(), slab.buffer.get(), &zero, sizeof zero, 0, slab.size, 0,
                                   nullptr, nullptr);
  }
  if (queue_ && !slabs_.empty()) driver().clFinish(queue_.get());
  slabs_.clear();
}

void Workshop::settle() {
  clear();
  for (int turn = 0; queue_ && turn < 100; ++turn) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (ask<cl_uint>(driver().clGetCommandQueueInfo, queue_.get(), CL_QUEUE_REFERENCE_COUNT) <= 1) break;
  }
}

cl_program Workshop::program(const std::string& source, const std::string& options) {
  auto found = programs_.find({source, options});
  if (found == programs_.end()) {
    if (programs_.size() >= most_programs) programs_.clear();
    const char* text = source.c_str();
    OwnedProgram made(driver().clCreateProgramWithSource(context, 1, &text, nullptr, nullptr));
    if (made &&
        driver().clBuildProgram(made.get(), 1, &device, options.c_str(), nullptr, nullptr) != CL_SUCCESS)
      made.reset();
    found = programs_.emplace(std::pair(source, options), std::move(made)).first;
  }
  if (!found->second) throw Obstacle("the driver does not build memcheck's version of it");
  return found->second.get();
}

}  // namespace ocltst::memcheck
