// Shared virtual memory of each kind, behind one interface.
#pragma once

#include <functional>

#include "memory_test.hpp"

namespace ocltst::memory {

struct SvmKind {
  const char* label;
  cl_device_svm_capabilities needs;
  cl_svm_mem_flags flags = 0;
};
inline constexpr SvmKind kCoarse{"coarse", CL_DEVICE_SVM_COARSE_GRAIN_BUFFER};
inline constexpr SvmKind kFine{"fine", CL_DEVICE_SVM_FINE_GRAIN_BUFFER, CL_MEM_SVM_FINE_GRAIN_BUFFER};
inline constexpr SvmKind kAtomics{"atomics", CL_DEVICE_SVM_FINE_GRAIN_BUFFER | CL_DEVICE_SVM_ATOMICS,
                                  CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS};
inline constexpr SvmKind kSystem{"system", CL_DEVICE_SVM_FINE_GRAIN_SYSTEM};
inline constexpr SvmKind kAllocatedKinds[] = {kCoarse, kFine, kAtomics};
inline constexpr SvmKind kSvmKinds[] = {kCoarse, kFine, kAtomics, kSystem};

struct Svm {
  SvmPointer owner;  // Empty for the system's memory.
  uint8_t* data;
  size_t size;
  bool coarse;
  Bytes expected{};
};

class SvmTest : public MemoryTest {
 protected:
  // Skips if the device lacks the kind. The memory is freed once the queues are idle.
  Svm& allocate(const SvmKind& kind, size_t size, cl_uint alignment = 0);
  // The same, with random contents.
  Svm& tracked_svm(const SvmKind& kind, size_t size);
  // A buffer that has the memory as its storage.
  Tracked& buffer_over(Svm& svm);

  // Calls `use` while the host may access the range: in a map if the memory is coarse, else after a finish.
  void on_host(const Svm& svm, cl_map_flags flags, size_t offset, size_t size,
               const std::function<void(std::span<uint8_t>)>& use);
  void stir_svm(Svm& svm, size_t offset, size_t size);
  void expect_svm(const Svm& svm, std::string_view what = "the memory", Where where = Where::current());
};

}  // namespace ocltst::memory
