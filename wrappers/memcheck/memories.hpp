// The program's memory objects and allocations, and the bytes behind them.
#pragma once

#include <deque>
#include <map>

#include <ocltst/common/extents/extents.hpp>
#include <ocltst/common/range_map.hpp>

#include "findings.hpp"
#include "handles.hpp"

namespace ocltst::memcheck {

struct Touch;

// More of them would cost each command more time. Those that are left out count as written.
inline constexpr size_t most_unwritten_ranges = 4096;

struct Map {
  api::Word pointer = 0;
  std::shared_ptr<const Touch> touch;
};

// Bytes, which several objects may share. The state's lock guards all that is not const after its making.
struct Storage {
  cl_context context = nullptr;
  api::Word host_address = 0;    // If it lies in memory that the host can change with no call.
  bool is_host_visible = false;  // And may, even while a kernel runs.
  bool has_atomics = false;      // That the host and a running kernel can share.

  ByteSet unwritten;
  Origin last_write;
  bool was_written_by_command = false;
  uint64_t writes_begun = 0;
  size_t writes_in_call = 0;
  std::deque<std::shared_ptr<const Touch>>
      touches;  // By commands that the host does not know to be complete.
  std::vector<Map> maps;
};

// Only its count of references changes.
struct Memory : Counted, Identity {
  std::shared_ptr<Storage> storage;
  std::shared_ptr<Memory> parent;
  capture::Extent extent;
  bool is_read_only = false;  // For kernels.
  bool is_opaque = false;     // A pipe, or an image with more than its pixels: it cannot be copied.

  bool is_image() const { return extent.shape.is_image(); }
  bool is_pointer() const { return extent.storage != capture::Storage::object; }
};
using MemoryPtr = std::shared_ptr<Memory>;

// Of a call that has made a memory object or an allocation. It asks the driver.
MemoryPtr describe_memory(const api::Call& call, const Origin& origin);

class Memories {
 public:
  void add(const MemoryPtr& memory, const api::Call& call);
  void release(const MemoryPtr& memory);

  MemoryPtr object(api::Word handle) const { return objects_.find(handle); }
  // The one that the address lies in.
  MemoryPtr allocation(api::Word address) const;
  // Whether any aligned word points into an allocation.
  bool has_address_in(std::string_view bytes) const;
  // Whether commands write any of this memory of the host's under another name.
  bool may_device_write(api::Word address, uint64_t size) const;
  // Stands for all memory that OpenCL did not make. Its offsets are addresses.
  const MemoryPtr& host() const { return host_; }

  // For a command that may write memory without naming it.
  void assume_written(bool only_allocations);
  void restart_numbers() { numbers_.clear(); }

 private:
  static MemoryPtr make_host();
  void place(Memory& memory, const api::Call& call);

  Handles<Memory> objects_;
  common::RangeMap<MemoryPtr> allocations_;
  common::RangeMap<std::weak_ptr<Storage>> lent_;  // By the address that the object was given.
  std::map<std::string, uint64_t> numbers_;
  MemoryPtr host_ = make_host();
};

}  // namespace ocltst::memcheck
