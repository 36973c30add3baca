// One launch, with all that it takes to run it again on copies of its memory.
#pragma once

#include "kernels.hpp"

namespace ocltst::memcheck {

// Memory that is copied in one piece: that of one argument, or of several that overlap. The copy has a guard
// at each end, unless it is an image.
struct Region {
  std::shared_ptr<Storage> storage;
  Range bytes;
  std::vector<MemoryPtr> sources;  // What it is read through.
  std::vector<size_t> arguments;
  ByteSet unwritten;  // In the storage.
  uint64_t guard = 0;
  uint64_t excess = 0;  // What the second guard has more.
  size_t element = 1;   // The size of the numbers in it, if that is known.
  kernel_source::Element kind = kernel_source::Element::unknown;
  bool is_const = true;
  ByteSet read_only;  // What no argument lets the kernel write.

  bool is_image() const { return sources[0]->is_image(); }
  bool is_pointer() const { return sources[0]->is_pointer(); }
  // These count in the copy.
  uint64_t copy_size() const {
    return guard == 0 ? bytes.size() : (bytes.size() + 2 * guard + excess + 15) / 16 * 16;
  }
  Range content() const { return {guard, guard + bytes.size()}; }
  ByteSet in_copy(const ByteSet& stored) const { return stored.moved(guard - bytes.begin); }
  ByteSet in_storage(const ByteSet& copied) const { return copied.moved(bytes.begin - guard); }
  uint64_t in_storage(uint64_t copied) const { return copied + bytes.begin - guard; }
};

struct Launch {
  Origin origin;
  cl_context context = nullptr;
  cl_device_id device = nullptr;
  cl_program program = nullptr;
  std::shared_ptr<Code> code;
  std::shared_ptr<Traits> traits;
  std::vector<Argument> arguments;
  std::map<size_t, Operand> operands;
  std::vector<size_t> offset;  // Each is empty if it was not given.
  std::vector<size_t> global;
  std::vector<size_t> local;
  std::vector<Region> regions;

  void read_range(const api::Call& call);
  // With the state's lock. Throws Obstacle. A guard of 0 is chosen by the size.
  void take_arguments(const Kernel& kernel, uint64_t guard);

  uint64_t content_size() const;
  // The argument that has a byte of a region's copy, or else is nearest to it.
  const Operand& operand_at(size_t region, uint64_t copied) const;
};

// What is known of a region once the launch has been run on copies. Both count in the storage.
struct Aftermath {
  ByteSet written;  // Some of the bytes that it is sure to write: the first and last in each stretch.
  ByteSet unwritten;
};

// The memory object through which another is read: an image that lies in a buffer is read through that.
MemoryPtr source_of(const MemoryPtr& memory);

}  // namespace ocltst::memcheck
