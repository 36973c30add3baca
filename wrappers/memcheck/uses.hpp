// The memory that a command uses, as its row says.
#pragma once

#include "kernels.hpp"
#include "order.hpp"

namespace ocltst::memcheck {

struct Use {
  MemoryPtr memory;
  Operand operand;
  ByteSet bytes;  // In the storage.
  bool reads = false;
  bool writes = false;
  bool is_exact = false;                // It does so with all of the bytes, and not just with some.
  const api::Access* access = nullptr;  // Null for a kernel's argument.
  api::Word address = 0;                // Unless the command names an object.
};

// Each has all of its memory's bytes, until `narrow` is called.
std::vector<Use> uses_named_by(const api::Call& call, const Memories& memories);
// `traits` may be null.
std::vector<Use> uses_of_arguments(const Kernel& kernel, const Traits* traits);

// Once the driver has accepted the call. It asks the driver.
void narrow(Use& use, const api::Call& call);

Operand operand_of(const Argument& argument, size_t index, const Traits* traits);

// A command buffer.
struct Recording : Counted {
  QueuePtr queue;
  std::vector<Use> uses;
  bool has_launch = false;
  bool is_unlimited = false;  // It may use memory besides.
};

}  // namespace ocltst::memcheck
