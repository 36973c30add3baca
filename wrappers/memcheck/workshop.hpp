// What memcheck keeps on one device of one context: a queue, room for copies, and programs of its own.
#pragma once

#include <map>
#include <mutex>
#include <span>
#include <vector>

#include <ocltst/common/extents/extents.hpp>

#include "driver.hpp"

namespace ocltst::memcheck {

// One thread at a time uses it, by its lock. Every member may throw Obstacle.
class Workshop {
 public:
  Workshop(cl_context its_context, cl_device_id its_device) : context(its_context), device(its_device) {}
  ~Workshop() { clear(); }

  cl_command_queue queue();
  // Parts of buffers, each aligned for a sub-buffer. They last until the next call.
  std::vector<capture::Extent> room(std::span<const uint64_t> sizes);
  // Gives back room that the program itself might need.
  void tidy();
  // Gives back all room, and waits a little for the driver to drop what finished commands still hold.
  void settle();
  cl_program program(const std::string& source, const std::string& options);

  cl_context context;
  cl_device_id device;
  std::mutex mutex;

 private:
  struct Slab {
    OwnedMemory buffer;
    uint64_t size = 0;
  };

  std::vector<capture::Extent> fit(std::span<const uint64_t> sizes) const;
  void clear();

  OwnedQueue queue_;
  std::vector<Slab> slabs_;
  std::map<std::pair<std::string, std::string>, OwnedProgram> programs_;  // Null if it does not build.
};

}  // namespace ocltst::memcheck
