// "Allocating and Freeing Unified Shared Memory", and its queries.
#include <ocltst/hostapi/answers.hpp>

#include "usm_test.hpp"

namespace ocltst::usm {
namespace {

class Capabilities : public UsmTest {
  Axis<Kind> kind{this, "kind", kAccessibleKinds};

  void run() override {
    const Bytes answer = hostapi::answer_to(
        *this, "the capabilities", std::bind_front(clGetDeviceInfo, host().device, kind->capabilities));
    expect_equal(answer.size(), sizeof(cl_bitfield), "the size of the capabilities");
    const cl_bitfield bits = api.capabilities(*kind);
    const bool has_access = bits & CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL;
    if (kind->type == CL_MEM_TYPE_DEVICE_INTEL) expect(has_access, "the device can access device memory");
    if (bits != 0 && !has_access)
      warn(fmt::format("the capabilities are {:#x}, yet lack plain access", bits));
  }
};
OCLTST_TEST(Capabilities,
            .rule =
                "cl_intel_unified_shared_memory, section \"Querying Devices\": each kind of memory has a "
                "bitfield of capabilities, and every device can access device memory.",
            .severity = Severity::kMinor);

class Alignment : public UsmTest {
  Axis<Kind> kind{this, "kind", kAllocatedKinds};
  Axis<cl_uint> alignment{this, "alignment", {0, 1, 4, 64, 128}};

  void run() override {
    require(*alignment <= api.largest_type(), "the device has no type of this size");
    const size_t multiple = *alignment != 0 ? *alignment : api.largest_type();
    std::vector<const Memory*> all;
    for (const size_t size : {1, 3, 24, 100, 129, 4097, 70001}) {
      all.push_back(&memory(*kind, size, *alignment));
      expect_equal(reinterpret_cast<uintptr_t>(all.back()->data) % multiple, 0,
                   fmt::format("the address of {} bytes, modulo {}", size, multiple));
    }
    for (const Memory* each : all) expect_memory(*each, fmt::format("the {} bytes", each->expected.size()));
  }
};
OCLTST_TEST(Alignment, .rule =
                           "cl_intel_unified_shared_memory, section \"Allocating and Freeing Unified Shared "
                           "Memory\": an allocation has the alignment asked for, by default that of the "
                           "device's largest type, and overlaps no other.");

class AllocationInfoTest : public UsmTest {
 protected:
  void expect_info(const void* pointer, const Kind& kind, const void* base, size_t size,
                   cl_bitfield flags = 0) {
    const auto about = [&](cl_uint name) {
      return std::bind_front(api.info.address(), context()(), pointer, name);
    };
    set_cause(base != nullptr ? "queries of an allocation" : "queries of an unknown pointer");
    hostapi::expect_answer<cl_uint>(*this, "CL_MEM_ALLOC_TYPE_INTEL", about(CL_MEM_ALLOC_TYPE_INTEL),
                                    {kind.type});
    hostapi::expect_answer<const void*>(*this, "CL_MEM_ALLOC_BASE_PTR_INTEL",
                                        about(CL_MEM_ALLOC_BASE_PTR_INTEL), {base});
    hostapi::expect_answer<size_t>(*this, "CL_MEM_ALLOC_SIZE_INTEL", about(CL_MEM_ALLOC_SIZE_INTEL), {size});
    hostapi::expect_answer<cl_device_id>(*this, "CL_MEM_ALLOC_DEVICE_INTEL", about(CL_MEM_ALLOC_DEVICE_INTEL),
                                         {kind.has_device ? host().device : nullptr});
    hostapi::expect_answer<cl_bitfield>(*this, "CL_MEM_ALLOC_FLAGS_INTEL", about(CL_MEM_ALLOC_FLAGS_INTEL),
                                        {flags});
    set_cause("");
  }
};

class AllocationInfo : public AllocationInfoTest {
  static constexpr size_t kOddSize = 1001;

  Axis<Kind> kind{this, "kind", kAllocatedKinds};
  Axis<size_t> offset{this, "at", {{"start", 0}, {"middle", 500}, {"last_byte", kOddSize - 1}}};

  void run() override {
    api.allocate(kOnDevice, kOddSize + 1);
    const uint8_t* const base = api.allocate(*kind, kOddSize);
    api.allocate(*kind, kOddSize + 2);
    expect_info(base + *offset, *kind, base, kOddSize);
  }
};
OCLTST_TEST(AllocationInfo,
            .rule =
                "cl_intel_unified_shared_memory, section \"Unified Shared Memory Queries\": any pointer into "
                "an allocation gives its type, base, size, flags and device. The device is NULL if the "
                "allocation has none.",
            .severity = Severity::kMinor);

class UnknownPointerInfo : public AllocationInfoTest {
  Axis<std::string> pointer{this, "pointer", {"null", "stack", "heap", "freed"}};

  void run() override {
    const int on_stack = 0;
    const void* asked = *pointer == "stack" ? &on_stack : nullptr;
    void* const allocation = api.allocate(kOnDevice, kSize);
    if (*pointer == "heap") asked = api.allocate(kPlain, kSize);
    if (*pointer == "freed") {
      asked = allocation;
      api.blocking_free.checked(context()(), api.disown(allocation));
    }
    expect_info(asked, kPlain, nullptr, 0);
  }
};
OCLTST_TEST(UnknownPointerInfo,
            .rule =
                "cl_intel_unified_shared_memory, section \"Unified Shared Memory Queries\": for a pointer "
                "into no allocation the queries succeed, with CL_MEM_TYPE_UNKNOWN_INTEL and zeros.",
            .severity = Severity::kMinor);

class AllocationFlags : public AllocationInfoTest {
  Axis<Kind> kind{this, "kind", kAllocatedKinds};
  Axis<Properties> given{
      this,
      "flags",
      {{"empty_list", Properties{0}},
       {"none", {CL_MEM_ALLOC_FLAGS_INTEL, 0, 0}},
       {"write_combined", {CL_MEM_ALLOC_FLAGS_INTEL, CL_MEM_ALLOC_WRITE_COMBINED_INTEL, 0}}}};
  Block placements{
      this, kind.with({kShared, kCrossDevice}),
      given.with(
          {{"first_on_device", {CL_MEM_ALLOC_FLAGS_INTEL, CL_MEM_ALLOC_INITIAL_PLACEMENT_DEVICE_INTEL, 0}},
           {"first_on_host", {CL_MEM_ALLOC_FLAGS_INTEL, CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL, 0}}})};

  void run() override {
    Memory& made = memory(*kind, kSize, 0, *given);
    expect_info(made.data, *kind, made.data, kSize, given->size() > 1 ? (*given)[1] : 0);
    start(kernel_on("stir", {made.data, made.data}), kSize / kWord).wait();
    stir_on_host(made.expected.data(), made.expected.data(), kSize / kWord);
    expect_memory(made, "the memory after a kernel");
  }
};
OCLTST_TEST(AllocationFlags, .rule =
                                 "cl_intel_unified_shared_memory, section \"Controlling Allocations\": "
                                 "allocation flags are hints that change no result, and the queries give "
                                 "them back with the allocation's type, base, size and device.");

class LargestAllocation : public AllocationInfoTest {
  Axis<Kind> kind{this, "kind", kAllocatedKinds};

  void run() override {
    const size_t size = device().getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>() / kSize * kSize;
    require_memory(size, size);
    uint8_t* const base = api.allocate(*kind, size);
    expect_info(base + size - 1, *kind, base, size);
    const Memory& from = memory(kOnDevice);
    Memory end{false, base + size - kSize, Bytes(kSize)};
    start(kernel_on("stir", {from.data, end.data}), kSize / kWord);
    stir_on_host(from.expected.data(), end.expected.data(), kSize / kWord);
    expect_memory(end, "the last bytes");
  }
};
OCLTST_TEST(LargestAllocation, .tags = {"slow"}, .alone = true,
            .rule =
                "cl_intel_unified_shared_memory, section \"Allocating and Freeing Unified Shared Memory\": "
                "an allocation may be as large as CL_DEVICE_MAX_MEM_ALLOC_SIZE, and all of it can be used.");

class FreeNull : public UsmTest {
  Axis<bool> blocking{this, "blocking", {true, false}};

  void run() override {
    const Memory& other = memory(kOnDevice);
    auto& free = *blocking ? api.blocking_free : api.free;
    expect_error(free(context()(), nullptr), CL_SUCCESS, free.name());
    expect_memory(other, "another allocation");
  }
};
OCLTST_TEST(FreeNull, .rule =
                          "cl_intel_unified_shared_memory, section \"Freeing Allocations\": to free NULL "
                          "succeeds and does nothing.");

class BlockingFree : public UsmTest {
  Axis<Kind> kind{this, "kind", kAllocatedKinds};

  void run() override {
    const Memory& from = memory(*kind);
    Memory& to = memory(kOnDevice);
    Memory& sink = memory(kOnDevice, kWord);
    start(kernel_on("dawdle", {sink.data}), 1);
    const cl::Event use = start(kernel_on("stir", {from.data, to.data}), kSize / kWord);
    queue().flush();

    api.blocking_free.checked(context()(), api.disown(from.data));
    expect_equal(use.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(), CL_COMPLETE,
                 "the status of a kernel that reads the memory, once it is freed");
    stir_on_host(from.expected.data(), to.expected.data(), kSize / kWord);
    expect_memory(to, "the kernel's result");
  }
};
OCLTST_TEST(BlockingFree, .timeout = kMayHang,
            .rule =
                "cl_intel_unified_shared_memory, section \"Freeing Allocations\": clMemBlockingFreeINTEL "
                "waits for the enqueued commands that may use the memory.");

}  // namespace
}  // namespace ocltst::usm
