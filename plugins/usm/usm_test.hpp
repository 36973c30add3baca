// What the tests of unified shared memory share. Sections are those of cl_intel_unified_shared_memory.
#pragma once

#include "api.hpp"

namespace ocltst::usm {

// Seconds for a test that a wrong driver may deadlock.
inline constexpr int kMayHang = 20;

inline constexpr size_t kSize = 4096;
inline constexpr size_t kWord = sizeof(cl_uint);

struct Memory {
  bool host_may_touch;
  uint8_t* data;
  Bytes expected;
};

// As `stir` in usm.cl, on bytes.
void stir_on_host(const uint8_t* from, uint8_t* to, size_t words);

class UsmTest : public Test {
 public:
  void open() override { require_extension(kUsm); }

 protected:
  // With random contents.
  Memory& memory(const Kind& kind, size_t size = kSize, cl_uint alignment = 0,
                 const Properties& properties = {});
  // The host reads it directly where it may. It does not wait for the queue.
  void expect_memory(const Memory& memory, std::string_view what, Where where = Where::current());

  // A kernel of usm.cl, whose first arguments are these pointers.
  cl::Kernel& kernel_on(const char* name, std::initializer_list<const void*> pointers);
  // Launches it with the arguments that it has.
  cl::Event start(const cl::Kernel& ready, size_t work_items);

  Api api{*this};
};

}  // namespace ocltst::usm
